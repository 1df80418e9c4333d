"""A versioned JSON file of the writer's, which several windows may change at once."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from emendo.atomic import write_atomically
from emendo.errors import EmendoError, cause
from emendo.folders import settings_folder
from emendo.progress import Notify

Stored = dict[str, Any]


@dataclass(frozen=True)
class StoredFile:
    name: str
    version: int
    is_valid: Callable[[Stored], bool]

    @property
    def path(self) -> Path:
        return settings_folder() / f"{self.name}.json"

    def _parse(self) -> Stored | None:
        """What is stored, keys of later releases too; None if it is damaged."""
        try:
            stored = json.loads(self.path.read_bytes())
        except FileNotFoundError:
            return {}
        except (ValueError, RecursionError):
            return None
        whole = isinstance(stored, dict) and isinstance(stored.get("version"), int) and self.is_valid(stored)
        return stored if whole else None

    def _lock(self) -> FileLock:
        settings_folder().mkdir(parents=True, exist_ok=True)
        return FileLock(self.path.with_suffix(".lock"), timeout=5)

    def _read_locked(self, notify: Notify) -> Stored:
        if (stored := self._parse()) is not None:
            return stored
        aside = self.path.rename(self.path.with_name(f"{self.name}.damaged-{time.time_ns()}.json"))
        notify(f"{self.path.name} was damaged, so Emendo starts a new one. The old one is kept as {aside}.")
        return {}

    def read(self, notify: Notify) -> Stored:
        try:
            if (stored := self._parse()) is not None:
                return stored
            with self._lock():
                return self._read_locked(notify)
        except OSError as error:
            notify(f"Could not read {self.path}: {cause(error)}. Emendo goes on without it.")
            return {}

    def update(self, change: Callable[[Stored], Stored], notify: Notify) -> None:
        """Replace the keys that `change` gives for the file as it is now."""
        try:
            with self._lock():
                stored = {"version": self.version} | self._read_locked(notify)
                write_atomically(self.path, json.dumps(stored | change(stored), indent=2).encode())
        except OSError as error:
            raise EmendoError(f"could not save {self.path}: {cause(error)}") from error


def are_strings(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(each, str) for each in value)
