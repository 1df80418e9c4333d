"""Low-rank adapters, stored so that merging one is `weight += up @ down`."""

from collections.abc import Callable

import torch
from torch import nn

RANK = 16


class Adapted(nn.Module):
    def __init__(self, base: nn.Linear) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Parameter(torch.randn(RANK, base.in_features) / base.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(base.out_features, RANK))
        # T5's layers differ a hundredfold in scale; this lets one learning rate suit them all.
        self.scale = float(base.weight.std()) * base.in_features**0.5

    @property
    def weight(self) -> torch.Tensor:
        """T5 looks at this for its type."""
        return self.base.weight

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        rows = x.reshape(-1, x.shape[-1])
        out: torch.Tensor = self.base(rows).addmm_(rows @ self.down.T * self.scale, self.up.T)
        return out.view(*x.shape[:-1], -1)


def adapt(model: nn.Module, wanted: Callable[[str], bool]) -> None:
    """Freeze `model` and put an adapter on each linear layer whose name is wanted."""
    model.requires_grad_(False)
    for name, module in list(model.named_modules()):
        if isinstance(module, nn.Linear) and wanted(name):
            model.set_submodule(name, Adapted(module))


def adapter_weights(model: nn.Module) -> dict[str, torch.Tensor]:
    weights: dict[str, torch.Tensor] = {}
    for name, module in model.named_modules():
        if isinstance(module, Adapted):
            weights |= {f"{name}.down": module.down, f"{name}.up": module.up * module.scale}
    return weights


def load_adapter(model: nn.Module, weights: dict[str, torch.Tensor]) -> None:
    for name, module in model.named_modules():
        if isinstance(module, Adapted):
            module.down.data.copy_(weights[f"{name}.down"])
            module.up.data.copy_(weights[f"{name}.up"].float() / module.scale)
