"""Merge an adapter into its base and write the result for CTranslate2, in int8, with NumPy alone.

This runs as a process of its own, so that its memory goes back to the system and it can be cancelled.
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from emendo.errors import cause
from emendo.model.bases import ALIGNER_LAYERS

Floats = NDArray[np.float32]
_PIECES = "roberta.embeddings.word_embeddings.weight"


class Merged:
    """The base's tensors, read one at a time, with the adapter's update added."""

    def __init__(self, base: Path, adapter: Path) -> None:
        self._base = base
        self.adapter = {name: tensor.astype(np.float32) for name, tensor in load_file(adapter).items()}

    def __getitem__(self, name: str) -> Floats:
        with safe_open(self._base, "np") as file:  # opened each time, so that the file's pages are let go
            tensor: Floats = file.get_tensor(name)
        layer = name.removesuffix(".weight")
        return (
            tensor + self.adapter[f"{layer}.up"] @ self.adapter[f"{layer}.down"]
            if f"{layer}.up" in self.adapter
            else tensor
        )

    def heads(self) -> dict[str, Floats]:
        return {name.removeprefix("heads."): x for name, x in self.adapter.items() if name.startswith("heads.")}

    def linear(self, spec: Any, *layers: str, bias: bool = False) -> None:
        spec.weight = np.concatenate([self[f"{layer}.weight"] for layer in layers])
        if bias:
            spec.bias = np.concatenate([self[f"{layer}.bias"] for layer in layers])

    def norm(self, spec: Any, layer: str, bias: bool = False) -> None:
        spec.gamma = self[f"{layer}.weight"]
        if bias:
            spec.beta = self[f"{layer}.bias"]


def _roberta(weights: Merged, config: dict[str, Any], tokens: list[str], layers: int) -> Any:
    from ctranslate2 import specs

    encoder = specs.TransformerEncoderSpec(
        layers,
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights[_PIECES]
    # RoBERTa numbers positions from 2, and adds the same token type to each.
    positions = weights["roberta.embeddings.position_embeddings.weight"][2:]
    encoder.position_encodings.encodings = positions + weights["roberta.embeddings.token_type_embeddings.weight"]
    weights.norm(encoder.layernorm_embedding, "roberta.embeddings.LayerNorm", bias=True)
    for i, layer in enumerate(encoder.layer):
        at, attention = f"roberta.encoder.layer.{i}", layer.self_attention
        weights.linear(attention.linear[0], *(f"{at}.attention.self.{x}" for x in ("query", "key", "value")), bias=True)
        weights.linear(attention.linear[1], f"{at}.attention.output.dense", bias=True)
        weights.norm(attention.layer_norm, f"{at}.attention.output.LayerNorm", bias=True)
        weights.linear(layer.ffn.linear_0, f"{at}.intermediate.dense", bias=True)
        weights.linear(layer.ffn.linear_1, f"{at}.output.dense", bias=True)
        weights.norm(layer.ffn.layer_norm, f"{at}.output.LayerNorm", bias=True)
    spec = specs.TransformerEncoderModelSpec(encoder)
    spec.register_vocabulary(tokens)
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    return spec


def _tagger(weights: Merged, config: dict[str, Any], tokens: list[str], out: Path) -> Any:
    heads = weights.heads() | {f"norm.{x}": weights[f"lm_head.layer_norm.{x}"] for x in ("weight", "bias")}
    save_file(heads | {"pieces.bias": weights["lm_head.bias"]}, out / "heads.safetensors")
    np.save(out / "pieces.npy", weights[_PIECES].astype(np.float16))
    return _roberta(weights, config, tokens, config["num_hidden_layers"])


def _aligner(weights: Merged, config: dict[str, Any], tokens: list[str], out: Path) -> Any:
    save_file(weights.heads(), out / "heads.safetensors")
    return _roberta(weights, config, tokens, ALIGNER_LAYERS)


def _writer(weights: Merged, config: dict[str, Any], tokens: list[str], _: Path) -> Any:
    from ctranslate2 import specs

    spec = specs.TransformerSpec.from_config(
        (config["num_layers"], config["num_decoder_layers"]),
        config["num_heads"],
        pre_norm=True,
        activation=specs.Activation.GELUTanh,
        ffn_glu=True,
        relative_attention_bias=True,
        rms_norm=True,
    )
    spec.encoder.embeddings[0].weight = spec.decoder.embeddings.weight = weights["shared.weight"]
    weights.linear(spec.decoder.projection, "lm_head")
    for name, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.scale_embeddings = False
        weights.norm(stack.layer_norm, f"{name}.final_layer_norm")
        distances = weights[f"{name}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"]
        for i, layer in enumerate(stack.layer):
            at, own = f"{name}.block.{i}.layer", layer.self_attention
            own.queries_scale = 1.0
            own.relative_attention_bias = distances
            own.relative_attention_max_distance = np.int32(config["relative_attention_max_distance"])
            weights.linear(own.linear[0], *(f"{at}.0.SelfAttention.{x}" for x in "qkv"))
            weights.linear(own.linear[1], f"{at}.0.SelfAttention.o")
            weights.norm(own.layer_norm, f"{at}.0.layer_norm")
            if name == "decoder":
                layer.attention.queries_scale = 1.0
                for linear, parts in zip(layer.attention.linear, ("q", "kv", "o"), strict=True):
                    weights.linear(linear, *(f"{at}.1.EncDecAttention.{x}" for x in parts))
                weights.norm(layer.attention.layer_norm, f"{at}.1.layer_norm")
            last = f"{at}.{2 if name == 'decoder' else 1}"
            weights.linear(layer.ffn.linear_0, f"{last}.DenseReluDense.wi_0")
            weights.linear(layer.ffn.linear_0_noact, f"{last}.DenseReluDense.wi_1")
            weights.linear(layer.ffn.linear_1, f"{last}.DenseReluDense.wo")
            weights.norm(layer.ffn.layer_norm, f"{last}.layer_norm")
    spec.register_source_vocabulary(tokens)
    spec.register_target_vocabulary(tokens)
    spec.config.bos_token = spec.config.decoder_start_token = "<pad>"
    spec.config.layer_norm_epsilon = config["layer_norm_epsilon"]
    return spec


def convert(role: str, adapter: Path, out: Path, config_file: Path, tokenizer_file: Path, base: Path) -> None:
    from tokenizers import Tokenizer

    config = json.loads(config_file.read_bytes())
    tokenizer = Tokenizer.from_str(tokenizer_file.read_text(encoding="utf-8"))
    tokens = [tokenizer.id_to_token(i) or f"<unused {i}>" for i in range(config["vocab_size"])]
    build = {"tagger": _tagger, "writer": _writer, "aligner": _aligner, "rewriter": _writer}[role]
    spec = build(Merged(base, adapter), config, tokens, out)
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(out))
    shutil.copyfile(tokenizer_file, out / "tokenizer.json")
    with safe_open(adapter, "np") as file:
        (out / "labels.json").write_text(file.metadata()["vocabulary"], encoding="utf-8")


if __name__ == "__main__":
    sys.modules["torch"] = None  # type: ignore[assignment]  # CTranslate2's specs import it if they can
    try:
        convert(sys.argv[1], *map(Path, sys.argv[2:]))
    except Exception as error:
        sys.exit(cause(error))
