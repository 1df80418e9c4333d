"""The writer's settings, shared by the editor and the command line."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from emendo.progress import Notify, silent
from emendo.stored import Stored, StoredFile, are_strings

DEVICES = ("auto", "cpu", "cuda")
DIALECTS = ("auto", "american", "british", "canadian", "australian")
SENSITIVITIES = ("careful", "balanced", "thorough")
ROUNDS = range(1, 10)

_CHECKS: dict[str, Callable[[Any], bool]] = {
    "light": lambda value: isinstance(value, bool),
    "device": DEVICES.__contains__,
    "dialect": DIALECTS.__contains__,
    "sensitivity": SENSITIVITIES.__contains__,
    "rounds": lambda value: type(value) is int and value in ROUNDS,
    "disabled": are_strings,
    "project_words": lambda value: isinstance(value, bool),
    "zoom": lambda value: isinstance(value, int),
    "recent": are_strings,
    "welcomed": lambda value: isinstance(value, bool),
}


def _is_valid(stored: Stored) -> bool:
    return all(check(stored[name]) for name, check in _CHECKS.items() if name in stored)


_FILE = StoredFile("settings", 1, _is_valid)


@dataclass(frozen=True, kw_only=True)
class Settings:
    light: bool = False
    device: str = "auto"
    dialect: str = "auto"
    sensitivity: str = "balanced"
    rounds: int = 1  # at most so many passes over a sentence
    disabled: tuple[str, ...] = ()  # tags that are not shown
    project_words: bool = True
    # The editor's own.
    zoom: int = 0
    recent: tuple[str, ...] = ()
    welcomed: bool = False

    def __post_init__(self) -> None:
        for name, check in _CHECKS.items():
            if not check(value := getattr(self, name)):
                raise ValueError(f"{name} cannot be {value!r}")
            if isinstance(value, list):
                object.__setattr__(self, name, tuple(value))

    @classmethod
    def load(cls, *, notify: Notify = silent) -> "Settings":
        return cls(**{name: value for name, value in _FILE.read(notify).items() if name in _CHECKS})

    @classmethod
    def store(cls, *, notify: Notify = silent, **changes: Any) -> None:
        """Change the named settings on disk, and leave the rest as other windows have them."""
        cls(**changes)
        _FILE.update(lambda _: changes, notify)
