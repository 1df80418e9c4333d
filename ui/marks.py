"""The suggestions on the text being edited, kept in place as it changes. Positions are Qt's."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from emendo import Suggestion
from emendo.resources import tag_notes


@dataclass(eq=False)
class Mark:
    start: int
    end: int
    suggestion: Suggestion  # its own positions are those of the text as it was checked
    original: str
    before: str  # a few words of the sentence on each side
    after: str
    rejected: bool = False

    @property
    def title(self) -> str:
        return tag_notes()[self.suggestion.tag]["title"]

    @property
    def kind(self) -> str:
        return tag_notes()[self.suggestion.tag]["kind"]

    @property
    def key(self) -> tuple[str, ...]:
        """What a rejection remembers, wherever the words are moved to."""
        return self.before, self.original, self.suggestion.replacements[0], self.after


def _start(mark: Mark) -> int:
    return mark.start


class Marks(QObject):
    changed = Signal()  # `shown` has other members

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.shown: list[Mark] = []  # in order; not the rejected ones, nor those on the word being typed
        self._all: list[Mark] = []
        self._rejected: set[tuple[str, ...]] = set()
        self._typing: tuple[int, int, int] | None = None

    def _is_typed(self, mark: Mark) -> bool:
        if self._typing is None:
            return False
        gap, start, end = self._typing
        if mark.start == mark.end:
            return gap <= mark.start <= end
        return mark.start < end and start < mark.end

    def _refresh(self) -> None:
        shown = [mark for mark in self._all if not (mark.rejected or self._is_typed(mark))]
        if shown != self.shown:
            self.shown = shown
            self.changed.emit()

    def set_typing(self, typing: tuple[int, int, int] | None) -> None:
        """Hide what is on the word being typed, given as (end of the word before, its start, its end)."""
        if typing != self._typing:
            self._typing = typing
            self._refresh()

    def follow(self, edits: Sequence[tuple[int, int, int]]) -> None:
        """Move with edits (position, removed, added), given in order in the old text. A mark that one touches goes."""
        kept, shift, passed = [], 0, 0
        for mark in self._all:
            while passed < len(edits) and edits[passed][0] + edits[passed][1] < mark.start:
                shift += edits[passed][2] - edits[passed][1]
                passed += 1
            if passed == len(edits) or mark.end < edits[passed][0]:
                mark.start, mark.end = mark.start + shift, mark.end + shift
                kept.append(mark)
        self._all = kept
        self._refresh()

    def renew(self, sentences: Sequence[tuple[int, int]], marks: Sequence[Mark]) -> None:
        """Take `marks` as all that there is to say about `sentences`."""
        old = []
        for start, end in sentences:
            inside = slice(bisect_left(self._all, start, key=_start), bisect_right(self._all, end, key=_start))
            old += self._all[inside]
            del self._all[inside]
        earlier = {(mark.start, mark.end, mark.suggestion.replacements[0]): mark for mark in old}
        for mark in marks:
            # The same suggestion stays the same object, so an open card or a rejection outlives a second check.
            same = earlier.get((mark.start, mark.end, mark.suggestion.replacements[0]), mark)
            same.suggestion, same.before, same.after = mark.suggestion, mark.before, mark.after
            if same.rejected or same.key in self._rejected:
                same.rejected = True
                self._rejected.add(same.key)
            self._all.append(same)
        self._all.sort(key=lambda mark: (mark.start, mark.end))
        self._refresh()

    def reject(self, mark: Mark) -> None:
        mark.rejected = True
        self._rejected.add(mark.key)
        self._refresh()

    def between(self, start: int, end: int) -> list[Mark]:
        """The shown marks that touch a stretch of the text."""
        first = bisect_left(self.shown, start, key=lambda mark: mark.end)
        return self.shown[first : bisect_right(self.shown, end, key=_start)]
