"""What changed in a paragraph, in whole words."""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Indel

_TOKEN = re.compile(r"\w+(?:['’]\w+)*|.", re.DOTALL)
_MOVE_REACH = 6  # words


class Change(NamedTuple):
    start: int
    end: int
    new: str


def changes(old: str, new: str) -> list[Change]:
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    starts = list(accumulate(map(len, before), initial=0))
    found: list[Change] = []
    for step in Indel.opcodes(before, after):
        if step.tag != "equal":
            change = Change(
                starts[step.src_start], starts[step.src_end], "".join(after[step.dest_start : step.dest_end])
            )
            if found and found[-1].end == change.start:
                last = found.pop()
                change = Change(last.start, change.end, last.new + change.new)
            found.append(change)
    return found


def _words(text: str) -> set[str]:
    return {token.lower() for token in _TOKEN.findall(text) if token[0].isalnum()}


def whole(old: str, found: list[Change], is_free: Callable[[int, int], bool]) -> list[Change]:
    """Join the halves of a move or a swap, so that neither can be accepted alone."""
    joined: list[Change] = []
    for change in found:
        if joined:
            last = joined[-1]
            between = old[last.end : change.start]
            moved = _words(old[last.start : last.end]) & _words(change.new)
            moved |= _words(last.new) & _words(old[change.start : change.end])
            near = not between.strip() or (moved and len(between.split()) <= _MOVE_REACH)
            if near and is_free(last.end, change.start):
                change = Change(joined.pop().start, change.end, last.new + between + change.new)
        joined.append(change)
    return joined
