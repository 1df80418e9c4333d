"""Find which sentences of one draft became which of the other. A sentence is given as its words."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

Draft = Sequence[tuple[str, ...]]
_ALIKE = 0.3  # of two sentences' weight that they must share
_CONTAINED = 0.4  # of a neighbour's weight that must be on the other side, for a split or a fusion
_COMMON = 40  # sentences; a stem in more of them leads to no candidates
_MOST_JOINED = 3


class Group(NamedTuple):
    old: list[int]
    new: list[int]


def in_order(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    """The places of a longest common subsequence."""
    numbers: dict[Hashable, int] = {}
    sides = [[numbers.setdefault(item, len(numbers)) for item in side] for side in (old, new)]
    for block in Indel.editops(*sides).as_matching_blocks():
        yield from ((block.a + k, block.b + k) for k in range(block.size))


class _Pairing:
    def __init__(self, old: Draft, new: Draft) -> None:
        self.drafts = old, new
        self.stems = [[{word.lower()[:5] for word in x if word[0].isalnum()} for x in draft] for draft in self.drafts]
        self.counts = Counter(stem for draft in self.stems for stems in draft for stem in stems)
        self.groups: list[Group] = []
        self.taken: tuple[dict[int, Group], dict[int, Group]] = {}, {}

    def weight(self, stems: Iterable[str]) -> float:
        sentences = len(self.drafts[0]) + len(self.drafts[1])
        return sum(math.log(1 + sentences / max(self.counts[stem], 2)) for stem in stems)

    def free(self, side: int) -> list[int]:
        return [i for i in range(len(self.drafts[side])) if i not in self.taken[side]]

    def pair(self, i: int, j: int) -> None:
        if i not in self.taken[0] and j not in self.taken[1]:
            self.groups.append(Group([i], [j]))
            self.taken[0][i] = self.taken[1][j] = self.groups[-1]

    def pair_identical(self) -> None:
        for i, j in in_order(*self.drafts):
            self.pair(i, j)
        waiting: dict[tuple[str, ...], deque[int]] = defaultdict(deque)
        for j in self.free(1):
            waiting[self.drafts[1][j]].append(j)
        for i in self.free(0):
            if same := waiting[self.drafts[0][i]]:
                self.pair(i, same.popleft())

    def pair_alike(self) -> None:
        (old, new), holders = self.stems, defaultdict(list)
        for j in self.free(1):
            for stem in new[j]:
                holders[stem].append(j)
        candidates = []
        for i in self.free(0):
            near = Counter(j for stem in sorted(old[i]) if len(holders[stem]) <= _COMMON for j in holders[stem])
            for j, _ in near.most_common(10):
                shared = 2 * self.weight(old[i] & new[j]) / (self.weight(old[i]) + self.weight(new[j]))
                candidates.append((-round(shared, 6), abs(i - j), i, j))
        for score, _, i, j in sorted(candidates):
            if -score >= _ALIKE:
                self.pair(i, j)

    def join_neighbours(self, side: int) -> None:
        """Take in the other half of a sentence that was split, or of two that were fused."""
        free = self.free(side)
        for step, order in ((-1, free), (1, free[::-1])):
            for i in order:
                group = self.taken[side].get(i + step)
                if i in self.taken[side] or not group or len(group[side]) >= _MOST_JOINED:
                    continue
                theirs, ours = (set().union(*(self.stems[s][k] for k in group[s])) for s in (1 - side, side))
                stems = self.stems[side][i] - ours
                if self.weight(stems & theirs) > _CONTAINED * self.weight(stems):
                    group[side][:] = sorted([*group[side], i])
                    self.taken[side][i] = group

    def pair_in_gaps(self) -> None:
        """One sentence on each side, in the same place, may say the same in other words."""
        for i in self.free(0):
            before, after = self.taken[0].get(i - 1), self.taken[0].get(i + 1)
            if (before or i == 0) and (after or i == len(self.drafts[0]) - 1):
                j = before.new[-1] + 1 if before else 0
                if j + 1 == (after.new[0] if after else len(self.drafts[1])):
                    self.pair(i, j)


def pair_sentences(old: Draft, new: Draft) -> list[Group]:
    """In the order of the old draft. A sentence is in one group at most."""
    pairing = _Pairing(old, new)
    pairing.pair_identical()
    pairing.pair_alike()
    for side in (0, 1):
        pairing.join_neighbours(side)
    pairing.pair_in_gaps()
    return sorted(pairing.groups)
