"""This window's view of the settings and of what Emendo has learned, kept in step with other windows'."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from emendo import EmendoError, Memory, Settings, Suggestion

_RECENT = 9


class Preferences(QObject):
    changed = Signal(object)  # the names of what changed, among the fields of Settings and Memory
    noted = Signal(str)

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self.settings = settings  # with the command line's flags, which hold until that setting is changed
        self.memory = Memory()
        self._stored = Settings.load()
        self._file: Path | None = None

    def _take(self, settings: Settings, memory: Memory) -> None:
        old = vars(self.settings) | {f"memory.{name}": value for name, value in vars(self.memory).items()}
        new = vars(settings) | {f"memory.{name}": value for name, value in vars(memory).items()}
        self.settings, self.memory = settings, memory
        if names := {name for name in new if new[name] != old[name]}:
            self.changed.emit(names)

    def refresh(self, memory: bool = True) -> None:
        """Take over what was stored since the last look: the settings, and perhaps the words and rejections."""
        stored = Settings.load(notify=self.noted.emit)
        changes = {name: value for name, value in vars(stored).items() if value != getattr(self._stored, name)}
        self._stored = stored
        learned = Memory.load(beside=self._file, notify=self.noted.emit) if memory else self.memory
        self._take(replace(self.settings, **changes), learned)

    def _store(self, store: Callable[..., None], memory: bool = True) -> None:
        try:
            store(notify=self.noted.emit)
        except EmendoError as error:
            self.noted.emit(f"Emendo {error}.")
        else:
            self.refresh(memory)

    def change(self, **changes: Any) -> None:
        self._take(replace(self.settings, **changes), self.memory)
        self._store(partial(Settings.store, **changes), memory=False)

    def switch(self, tag: str, on: bool) -> None:
        self.refresh()
        others = set(self.settings.disabled) - {tag}
        self.change(disabled=tuple(sorted(others if on else others | {tag})))

    def use_file(self, path: Path | None) -> None:
        self._file = path
        self.refresh()
        if path:
            self.change(recent=tuple(dict.fromkeys((str(path), *self.settings.recent)))[:_RECENT])

    def store_words(self, add: Iterable[str] = (), remove: Iterable[str] = ()) -> None:
        self._store(partial(Memory.store_words, add=add, remove=remove))

    def store_rejections(self, add: Iterable[Suggestion] = (), remove: Iterable[str] = ()) -> None:
        self._store(partial(Memory.store_rejections, add=add, remove=remove))
