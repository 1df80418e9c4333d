"""The suggestions on the text being edited, kept in place as it changes. Positions are Qt's."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from emendo import Suggestion
from emendo.resources import note_on
from emendo.ui.positions import Positions


@dataclass(eq=False)
class Mark:
    start: int
    end: int
    suggestion: Suggestion  # its own positions are those of the text as it was checked
    original: str
    before: str  # the word on each side
    after: str
    rejected: bool = False

    @property
    def title(self) -> str:
        return note_on(self.suggestion.tag)["title"]

    @property
    def kind(self) -> str:
        return note_on(self.suggestion.tag)["kind"]

    @property
    def is_unknown_word(self) -> bool:
        """Whether the writer's dictionary could answer it."""
        return self.suggestion.tag == "SPELL" and len(self.original.split()) == 1


def mark_for(text: str, suggestion: Suggestion, positions: Positions) -> Mark:
    start, end = suggestion.start, suggestion.end
    before, after = text[max(start - 40, 0) : start].split()[-1:], text[end : end + 40].partition("\n")[0].split()[:1]
    return Mark(*positions.span(start, end), suggestion, text[start:end], "".join(before), "".join(after))


def _start(mark: Mark) -> int:
    return mark.start


def _touching(marks: Sequence[Mark], start: int, end: int) -> slice:
    return slice(bisect_left(marks, start, key=lambda mark: mark.end), bisect_right(marks, end, key=_start))


class Marks(QObject):
    changed = Signal()  # `shown` has other members
    rejection = Signal(object)  # a suggestion to remember as rejected

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.shown: list[Mark] = []  # in order; not the rejected ones, nor those on the word being typed
        self._all: list[Mark] = []
        self._rejected: set[str] = set()  # fingerprints
        self._typing: tuple[int, int, int] | None = None

    def _is_typed(self, mark: Mark) -> bool:
        if self._typing is None:
            return False
        gap, start, end = self._typing
        if mark.start == mark.end:
            return gap <= mark.start <= end
        return mark.start < end and start < mark.end

    def _refresh(self) -> None:
        shown = [mark for mark in self._all if not mark.rejected]
        if self._typing:
            near = _touching(shown, self._typing[0], self._typing[2])
            shown[near] = [mark for mark in shown[near] if not self._is_typed(mark)]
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
        touched = [_touching(self._all, position, position + removed) for position, removed, _ in edits]
        kept, shift = self._all[: touched[0].start], 0
        for (_, removed, added), here, following in zip(edits, touched, [*touched[1:], slice(None)], strict=True):
            shift += added - removed
            between = self._all[here.stop : following.start]
            for mark in between:
                mark.start += shift
                mark.end += shift
            kept += between
        self._all = kept
        self._refresh()

    def keep_within(self, prose: Sequence[tuple[int, int]]) -> None:
        """Drop the marks on what is no longer prose, as when a code fence opens above them."""
        starts = [start for start, _ in prose]
        self._all = [x for x in self._all if (i := bisect_right(starts, x.start)) and x.end <= prose[i - 1][1]]
        self._refresh()

    def renew(self, prose: Sequence[tuple[int, int]], marks: Sequence[Mark]) -> None:
        """Take `marks` as all that there is to say about these stretches."""
        old = []
        for start, end in prose:
            inside = slice(bisect_left(self._all, start, key=_start), bisect_right(self._all, end, key=_start))
            old += self._all[inside]
            del self._all[inside]
        earlier = {(mark.start, mark.end, mark.suggestion.replacements[0]): mark for mark in old}
        for mark in marks:
            # The same suggestion stays the same object, so an open card or a rejection outlives a second check.
            same = earlier.get((mark.start, mark.end, mark.suggestion.replacements[0]), mark)
            same.suggestion, same.before, same.after = mark.suggestion, mark.before, mark.after
            same.rejected |= same.suggestion.fingerprint in self._rejected
            insort(self._all, same, key=lambda mark: (mark.start, mark.end))
        self._refresh()
        for mark in [mark for mark in old if mark.rejected]:  # the words round it may be new
            self._remember(mark)

    def _remember(self, mark: Mark) -> None:
        if mark.suggestion.fingerprint not in self._rejected:
            self._rejected.add(mark.suggestion.fingerprint)
            self.rejection.emit(mark.suggestion)

    def set_rejected(self, fingerprints: Iterable[str]) -> None:
        self._rejected = set(fingerprints)
        for mark in self._all:
            mark.rejected = mark.suggestion.fingerprint in self._rejected
        self._refresh()

    @property
    def rejected(self) -> list[Mark]:
        return [mark for mark in self._all if mark.rejected]

    def reject(self, mark: Mark) -> None:
        mark.rejected = True
        self._refresh()
        self._remember(mark)

    def between(self, start: int, end: int) -> list[Mark]:
        """The shown marks that touch a stretch of the text."""
        return self.shown[_touching(self.shown, start, end)]
