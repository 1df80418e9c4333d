"""A sentence of prose, and the one map from its positions back to the source's."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from emendo.formats.prose import Kind, Piece
from emendo.formats.splitting import split_sentences

_MARKED_LINE = re.compile(r"(?:^|[\r\n])[ \t]*(?:[^\w\s]|\d+[.)])")
_BETWEEN = re.compile(r"[ \u00a0]+| ?(?:\r\n?|\n) *")


def _keeps_markup_alive(old: str, new: str, markup_before: bool, markup_after: bool) -> bool:
    """Whether the markup round a piece means the same after a change: `**so**` is bold, `**so **` is not."""
    if not new.strip() or len(_MARKED_LINE.findall("x" * markup_before + new)) > len(
        _MARKED_LINE.findall("x" * markup_before + old)
    ):
        return False
    opens = new[0] == old[0] or new[0].isalnum() == old[0].isalnum()
    closes = new[-1] == old[-1] or (new[-1].isalnum() and not old[-1].isspace())
    return (opens or not markup_before) and (closes or not markup_after)


@dataclass(frozen=True)
class Sentence:
    """`text` is the sentence without its markup, and begins at `start` in the document's text.

    Two sentences are equal if they get the same suggestions, wherever they stand.
    """

    text: str
    start: int = field(compare=False)
    _pieces: tuple[Piece, ...] = field(repr=False)  # placed from `start`
    _fragment: bool = field(default=False, repr=False)
    _marked_up: bool = field(default=False, repr=False)
    _rivals: tuple[tuple[str, str], ...] = field(default=(), repr=False)  # words that the document spells otherwise

    @property
    def spans(self) -> list[tuple[int, int]]:
        """The stretches of the document that its suggestions can fall in. No other sentence has them."""
        return [(self.start + x.start, self.start + x.end) for x in self._pieces if x.kind is Kind.LITERAL]


def _placed(sentence: Sentence) -> Iterator[tuple[int, int, Piece]]:
    at = 0
    for piece in sentence._pieces:
        yield at, at + len(piece.text), piece
        at += len(piece.text)


def gap_to_stand_in(sentence: Sentence, start: int, end: int) -> str | None:
    """The white space between a span and a stand-in next to it: "" if they touch, None if there is none."""
    gaps = (
        sentence.text[b:start] if b <= start else sentence.text[end:a]
        for a, b, piece in _placed(sentence)
        if piece.kind is Kind.STAND_IN
    )
    return min((gap for gap in gaps if not gap.strip()), key=len, default=None)


def source_span(sentence: Sentence, start: int, end: int) -> tuple[int, int, bool]:
    """Where a stretch of `sentence.text` lies in the document, and whether any of it stands in for something else."""
    touched = [(a, b, piece) for a, b, piece in _placed(sentence) if a < end and start < b]
    (a, _, first), (_, b, last) = touched[0], touched[-1]
    return (
        sentence.start + first.start + (max(start - a, 0) if first.kind is Kind.LITERAL else 0),
        sentence.start + last.end - (max(b - end, 0) if last.kind is Kind.LITERAL else 0),
        any(piece.kind is Kind.STAND_IN for _, _, piece in touched),
    )


def to_source(sentence: Sentence, start: int, end: int, new: str) -> tuple[int, int, str] | None:
    """A change to `sentence.text` as a change to the source, or None if it would touch markup.

    The change must fall in one literal piece. What it leaves as it is may lie in others: `**un**lockd`.
    """
    text, found = sentence.text, []
    for a, b, piece in _placed(sentence):
        i, j = max(start, a), min(end, b)
        head, tail = text[start:i], text[j:end]
        if piece.kind is not Kind.LITERAL or i > j or len(head) + len(tail) > len(new):
            continue
        if new.startswith(head) and new.endswith(tail):
            inside = new[len(head) : len(new) - len(tail)]
            changed = text[a:i] + inside + text[j:b]
            if not sentence._marked_up or _keeps_markup_alive(piece.text, changed, a > 0, b < len(text)):
                shift = sentence.start + piece.start - a
                found.append((shift + i, shift + j, inside))
    return max(found, key=lambda change: change[1] - change[0], default=None)


def joined(first: Sentence, second: Sentence, source: str) -> Sentence | None:
    """Two sentences as one text, if only spaces or the end of a line lie between them."""
    end = first.start + first._pieces[-1].end
    gap, shift = source[end : second.start], second.start - first.start
    if not _BETWEEN.fullmatch(gap) or (gap.strip(" \u00a0") and (first._fragment or second._fragment)):
        return None
    later = (Piece(x.text, x.start + shift, x.end + shift, x.kind) for x in second._pieces)
    pieces = list(first._pieces)
    for piece in (Piece(gap, end - first.start, shift, Kind.LITERAL), *later):
        last = pieces[-1]
        if last.kind is piece.kind is Kind.LITERAL and last.end == piece.start:
            pieces[-1] = Piece(last.text + piece.text, last.start, piece.end, Kind.LITERAL)
        else:
            pieces.append(piece)
    return replace(second, text=first.text + gap + second.text, start=first.start, _pieces=tuple(pieces))


def sentences_of(passage: Sequence[Piece], fragment: bool, marked_up: bool) -> Iterator[Sentence]:
    parts = [piece.text for piece in passage]
    text, starts = "".join(parts), list(accumulate(map(len, parts), initial=0))
    for start, end in split_sentences(text):
        pieces = []
        for i in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1)):
            a, b, piece = max(start, starts[i]), min(end, starts[i + 1]), passage[i]
            shift = piece.start - starts[i]
            span = (shift + a, shift + b) if piece.kind is Kind.LITERAL else (piece.start, piece.end)
            pieces.append(Piece(text[a:b], *span, piece.kind))
        origin = pieces[0].start
        placed = tuple(Piece(x.text, x.start - origin, x.end - origin, x.kind) for x in pieces)
        if any(piece.kind is Kind.LITERAL for piece in placed):
            yield Sentence(text[start:end], origin, placed, fragment, marked_up)
