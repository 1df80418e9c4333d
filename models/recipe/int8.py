"""Run the frozen layers in 8-bit integers while training on an x86 CPU, forward and backward.

Only the adapters learn, so the big matrices never change and can be quantized once. Activations and gradients are
quantized by row, to 7 bits: AVX2 adds pairs of products in 16 bits, and 8 would overflow. Gradients are rounded at
random, since rounding their many small entries to zero would bias them. The vocabulary projections stay in float:
bfloat16 where the CPU has it.
"""

import random
from functools import cache
from typing import Any

import torch
from torch import nn

_ZERO, _TOP = 64, 63
_ROWS = 8  # oneDNN compiles a kernel for each shape, and keeps only so many


@cache
def _noise() -> torch.Tensor:
    return torch.rand(1 << 22, generator=torch.Generator().manual_seed(1)) + _ZERO


def _dither(x: torch.Tensor) -> torch.Tensor:
    pool = _noise() if x.numel() < len(_noise()) else torch.rand(x.numel() + 1) + _ZERO
    start = random.randrange(len(pool) - x.numel())
    return pool[start : start + x.numel()].view_as(x)


class _Product:
    """`x @ matrix.T`. The first `x` shows which columns run large; part of their size moves into the matrix."""

    def __init__(self, matrix: torch.Tensor) -> None:
        self._matrix = matrix
        self._packed: torch.Tensor | None = None

    def _pack(self, x: torch.Tensor) -> torch.Tensor:
        sizes = (x / x.norm(dim=1, keepdim=True).clamp_min(1e-20)).square().mean(0).sqrt()
        self._damping = (sizes / sizes.mean().clamp_min(1e-20)).clamp_min(1).pow(-0.6)
        matrix = self._matrix / self._damping
        self._scales = matrix.abs().amax(1).clamp_min(1e-12) / 127
        self._zeros = torch.zeros(len(matrix), dtype=torch.long)
        packed: torch.Tensor = torch.ops.onednn.qlinear_prepack(
            (matrix / self._scales[:, None]).round().to(torch.int8).contiguous(), list(x.shape)
        )
        return packed

    def __call__(self, x: torch.Tensor, dithered: bool = False) -> torch.Tensor:
        if self._packed is None:
            self._packed = self._pack(x)
        x = x * self._damping
        step = torch.maximum(x.amax(1, keepdim=True), -x.amin(1, keepdim=True)).clamp_min(1e-20) / _TOP
        levels = x.div_(step).add_(_dither(x) if dithered else _ZERO + 0.5).to(torch.uint8)
        levels = nn.functional.pad(levels, (0, 0, 0, -len(x) % _ROWS))
        out: torch.Tensor = torch.ops.onednn.qlinear_pointwise(
            levels, 1.0, _ZERO, self._packed, self._scales, self._zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return out[: len(x)] * step


class _Frozen(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: torch.Tensor, layer: "Int8Linear") -> torch.Tensor:
        context.layer = layer
        out = layer.ahead(x)
        return out if layer.bias is None else out.add_(layer.bias)

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        return context.layer.back(gradient.contiguous(), dithered=True), None


class Int8Linear(nn.Module):
    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = layer.weight, layer.bias
        self.ahead, self.back = _Product(layer.weight.data), _Product(layer.weight.data.T)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        out: torch.Tensor = _Frozen.apply(x.reshape(-1, x.shape[-1]), self)  # type: ignore[no-untyped-call]
        return out if x.dim() == 2 else out.view(*x.shape[:-1], -1)


class HalfLinear(nn.Module):
    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = layer.weight.data.bfloat16(), layer.bias

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        out = nn.functional.linear(x.bfloat16(), self.weight).float()
        return out if self.bias is None else out + self.bias


def quantize_frozen(model: nn.Module) -> None:
    for name, module in list(model.named_modules()):
        if isinstance(module, nn.Linear) and not module.weight.requires_grad:
            if "head" not in name:
                model.set_submodule(name, Int8Linear(module))
            elif name.endswith(("lm_head", "lm_head.decoder")) and torch.cpu.get_capabilities().get("avx512_bf16"):
                model.set_submodule(name, HalfLinear(module))
