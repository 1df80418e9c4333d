"""Which sentences are checked. A keystroke only widens one dirty stretch; the worker does the rest after the pause."""

from dataclasses import dataclass, field
from typing import NamedTuple

Span = tuple[int, int]
Hashes = dict[Span, int]  # sentences, each with the hash of what it said


class Dirt(NamedTuple):
    """All edits so far as one: what was `start` to `end` is now `start` to `end + shift`."""

    start: int
    end: int
    shift: int


def widened(dirt: Dirt | None, position: int, removed: int, added: int) -> Dirt:
    if dirt is None:
        return Dirt(position, position + removed, added - removed)
    return Dirt(min(dirt.start, position), max(dirt.end, position + removed - dirt.shift), dirt.shift + added - removed)


def _untouched(sentences: Hashes, dirt: Dirt | None) -> Hashes:
    if dirt is None:
        return sentences
    return {
        (start, end) if end < dirt.start else (start + dirt.shift, end + dirt.shift): value
        for (start, end), value in sentences.items()
        if end < dirt.start or start > dirt.end
    }


@dataclass
class Ledger:
    waiting: Hashes = field(default_factory=dict)
    done: Hashes = field(default_factory=dict)
    skipped: Hashes = field(default_factory=dict)

    def carried_over(self, dirt: Dirt | None, sentences: Hashes) -> "Ledger":
        """The ledger for `sentences`. One that was edited, or now reads otherwise, waits again."""
        done, skipped = (
            {span: value for span, value in _untouched(each, dirt).items() if sentences.get(span) == value}
            for each in (self.done, self.skipped)
        )
        return Ledger(
            {span: x for span, x in sentences.items() if span not in done and span not in skipped}, done, skipped
        )
