"""A set-up model's list of files and checksums, by which damage is found."""

import json
import zlib
from pathlib import Path

NAME = "manifest.json"
VERSION = 1


def checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total


def _describe(folder: Path) -> dict[str, object]:
    # Hidden files and Thumbs.db are a file manager's.
    paths = (path for path in folder.iterdir() if path.suffix in (".json", ".bin", ".npy", ".safetensors"))
    return {"version": VERSION, "files": {p.name: checksum(p) for p in paths if p.name != NAME and p.name[0] != "."}}


def seal(folder: Path) -> None:
    (folder / NAME).write_text(json.dumps(_describe(folder), indent=1), encoding="utf-8")


def is_intact(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / NAME).read_bytes()) == _describe(folder))
    except (OSError, ValueError):
        return False
