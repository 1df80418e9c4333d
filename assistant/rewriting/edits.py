"""Turn a sentence and its rewrite into edits that can be accepted one by one."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from emendo.alignment.lattice import Links
from emendo.alignment.pairing import in_order

Align = Callable[[Sequence[str], Sequence[str]], Links]


class Swap(NamedTuple):
    """Words of the sentence, and the words of the rewrite that take their place."""

    old: range
    new: range


def plain_swaps(old: Sequence[str], new: Sequence[str]) -> list[Swap]:
    """By edit distance: what lies between the words that both have in the same order."""
    kept = [(-1, -1), *in_order(old, new), (len(old), len(new))]
    swaps = (Swap(range(a + 1, b), range(c + 1, d)) for (a, c), (b, d) in pairwise(kept))
    return [swap for swap in swaps if swap.old or swap.new]


def phrase_swaps(old: Sequence[str], new: Sequence[str], align: Align) -> list[Swap]:
    """Plain swaps become one where words pass from one to another, or what lies between matches only by chance."""
    swaps = plain_swaps(old, new)
    if len(swaps) < 2:
        return swaps
    links = align(old, new)
    left, entered = ({i: number for number, swap in enumerate(swaps) for i in swap[side]} for side in (0, 1))
    moves = (sorted((left[i], entered[j])) for i, j in links if i in left and j in entered and old[i][0].isalnum())
    tied = {number for first, last in moves for number in range(first, last)}
    found = swaps[:1]
    for number, (before, after) in enumerate(pairwise(swaps)):
        between = zip(range(before.old.stop, after.old.start), range(before.new.stop, after.new.start), strict=True)
        start = found.pop() if number in tied or links.isdisjoint(between) else after
        found.append(Swap(range(start.old.start, after.old.stop), range(start.new.start, after.new.stop)))
    return found


def swapped(old: Sequence[str], new: Sequence[str], swaps: Iterable[Swap]) -> list[str]:
    words = list(old)
    for swap in sorted(swaps, key=lambda swap: -swap.old.start):
        words[swap.old.start : swap.old.stop] = new[swap.new.start : swap.new.stop]
    return words
