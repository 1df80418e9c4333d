"""The writer's settings, shared by the editor and the command line."""

import json
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from emendo.atomic import write_atomically
from emendo.errors import EmendoError, cause
from emendo.folders import settings_folder
from emendo.progress import Notify, silent

DEVICES = ("auto", "cpu", "cuda")
_VERSION = 1


def _file() -> Path:
    return settings_folder() / "settings.json"


def _is_valid(stored: Any) -> bool:
    return (
        isinstance(stored, dict)
        and isinstance(stored.get("version"), int)
        and isinstance(stored.get("light", False), bool)
        and stored.get("device", "auto") in DEVICES
    )


def _read(notify: Notify) -> dict[str, Any]:
    """What is stored, keys of later releases too. A damaged file is set aside."""
    try:
        stored = json.loads(_file().read_bytes())
    except FileNotFoundError:
        return {}
    except ValueError:
        stored = None
    if _is_valid(stored):
        return dict(stored)
    aside = _file().rename(_file().with_name(f"settings.damaged-{time.time_ns()}.json"))
    notify(f"The settings were damaged, so the defaults are used. The file is kept as {aside}.")
    return {}


@dataclass(frozen=True, kw_only=True)
class Settings:
    light: bool = False
    device: str = "auto"

    @classmethod
    def load(cls, *, notify: Notify = silent) -> "Settings":
        try:
            stored = _read(notify)
        except OSError as error:
            notify(f"Could not read {_file()}: {cause(error)}. The defaults are used.")
            stored = {}
        return cls(**{name: stored[name] for name in cls.__dataclass_fields__ if name in stored})

    @classmethod
    def store(cls, **changes: Any) -> None:
        """Change the named settings on disk, and leave the rest as other windows have them."""
        if not _is_valid({"version": _VERSION} | vars(cls(**changes))):
            raise ValueError(f"not valid settings: {changes}")
        try:
            settings_folder().mkdir(parents=True, exist_ok=True)
            with FileLock(settings_folder() / "settings.lock", timeout=5):
                stored = {"version": _VERSION} | _read(silent) | changes
                write_atomically(_file(), json.dumps(stored, indent=2).encode())
        except OSError as error:
            raise EmendoError(f"could not save the settings in {_file()}: {cause(error)}") from error
