"""Adapter files, and the bases that they sit on."""

import json
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import snapshot_download
from safetensors import safe_open
from safetensors.torch import save_file

from emendo.model.bases import Base


def base_folder(base: Base) -> Path:
    return Path(snapshot_download(base.repository, revision=base.revision, allow_patterns=list(base.files)))


def metadata(adapter: Path) -> dict[str, Any]:
    with safe_open(adapter, "np") as file:
        return {key: json.loads(value) for key, value in file.metadata().items()}


def save_adapter(path: Path, weights: dict[str, torch.Tensor], notes: dict[str, Any]) -> None:
    """In float16, as it is shipped, and never half written."""
    half = {name: tensor.half().contiguous() for name, tensor in weights.items()}
    save_file(half, path.with_suffix(".part"), {key: json.dumps(value) for key, value in notes.items()})
    path.with_suffix(".part").replace(path)
