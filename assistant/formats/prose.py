"""What a format hands over: passages of prose, each made of pieces that know their place in the source."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

NOUN = "Zed"  # stands in for code, maths or a command: a name, which fits nearly anywhere and is never corrected
NUMBER = "2"  # for a cross-reference
CITATION = "[2]"
_FENCE = re.compile(r"\bemendo\s*:\s*(off|on)\b", re.IGNORECASE)


class Kind(Enum):
    LITERAL = auto()  # the source itself, and the only kind that a fix may change
    SYMBOL = auto()  # a character spelled as markup, such as `\%`
    STAND_IN = auto()  # something that cannot be read


class Piece(NamedTuple):
    text: str
    start: int
    end: int
    kind: Kind


@dataclass
class Passage:
    """A paragraph as it would be read aloud. Markup that shows nothing is the gap between two pieces."""

    pieces: list[Piece] = field(default_factory=list)
    fragment: bool = False  # a heading, list item or cell, which need not be a sentence


class Prose:
    def __init__(self, source: str) -> None:
        self.source = source
        self._passages = [Passage()]
        self._open = [self._passages[0]]  # a footnote is written while its paragraph waits
        self._off = False

    def __iter__(self) -> Iterator[Passage]:
        return (passage for passage in self._passages if passage.pieces)

    @property
    def fragment(self) -> bool:
        return self._open[-1].fragment

    def keep(self, start: int, end: int) -> None:
        pieces = self._open[-1].pieces
        if start < end and not self._off:
            if pieces and pieces[-1].kind is Kind.LITERAL and pieces[-1].end == start:
                start = pieces.pop().start
            pieces.append(Piece("", start, end, Kind.LITERAL))  # its text is cut from the source when it is whole

    def show(self, text: str, start: int, end: int, kind: Kind = Kind.SYMBOL) -> None:
        if text and not self._off:
            self._open[-1].pieces.append(Piece(text, start, end, kind))

    def stand_in(self, start: int, end: int, word: str = NOUN) -> None:
        self.show(word, start, end, Kind.STAND_IN)

    def begin(self, fragment: bool = False) -> None:
        """End the passage in hand, and begin another."""
        self._open.pop()
        self.begin_aside(fragment)

    def lead_into_display(self) -> None:
        """A formula, a listing or a list follows on lines of its own, so the passage need not end in a stop."""
        self._open[-1].fragment = True

    def follow_display(self, at: int) -> None:
        """The passage that begins at `at` follows one. In lower case, it goes on with the sentence before."""
        if self.source[at : at + 1].islower():
            self.stand_in(at, at)
            self.show(" ", at, at)

    def begin_aside(self, fragment: bool = False) -> None:
        self._open.append(Passage(fragment=fragment))
        self._passages.append(self._open[-1])

    def end_aside(self) -> None:
        self._open.pop()

    def comment(self, text: str) -> None:
        """Obey `emendo: off` and `emendo: on`."""
        if switches := _FENCE.findall(text):
            self._off = switches[-1].lower() == "off"
            self.begin(self.fragment)
