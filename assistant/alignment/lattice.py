"""The semi-Markov CRF of Lan, Jiang and Xu (2021), decoded in NumPy.

A path cuts the source into spans and gives each a span of the target; a single word may go to nothing. Each span pays
for its jump from the end of the last target span. A word that goes to nothing leaves that end where it was.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Links = set[tuple[int, int]]  # a source word's number and a target word's

SPAN = 3  # words at most
_JUMPS = (-11, -6, -4, -3, -2, -1, 0, 1, 2, 3, 5, 10)
JUMP_KINDS = len(_JUMPS) + 1


class Scores(NamedTuple):
    pairs: Floats  # by source start, source length less 1, target start, target length less 1
    alone: Floats  # for each source word, to go to nothing
    jumps: Floats  # for each kind of jump


def jump_kinds(words: int) -> NDArray[np.intp]:
    """By the end of the last target span and the start of the next."""
    return np.searchsorted(_JUMPS, np.arange(words)[None, :] - np.arange(words + 1)[:, None])


def best_path(scores: Scores) -> tuple[float, Links]:
    """Viterbi. The state is how many source words are done, and where the last target span ended."""
    n, _, m, _ = scores.pairs.shape
    jumps = scores.jumps[jump_kinds(m)]
    best = np.full((n + 1, m + 1), -np.inf)
    best[0, 0] = 0
    steps = np.zeros((n + 1, m + 1, 3), int)  # the two lengths, and the end before

    def offer(done: int, lengths: tuple[int, int], totals: NDArray[np.float64], ends: NDArray[np.intp]) -> None:
        better = np.flatnonzero(totals > best[done, lengths[1] :])
        best[done, better + lengths[1]] = totals[better]
        steps[done, better + lengths[1], :2] = lengths
        steps[done, better + lengths[1], 2] = ends[better]

    for i in range(n):
        offer(i + 1, (1, 0), best[i] + scores.alone[i], np.arange(m + 1))
        jumped = best[i, :, None] + jumps
        entries, ends = jumped.max(0), jumped.argmax(0)
        for a in range(min(SPAN, n - i)):
            for b in range(min(SPAN, m)):
                offer(i + a + 1, (a + 1, b + 1), (entries + scores.pairs[i, a, :, b])[: m - b], ends)
    links, done, end = set(), n, int(best[n].argmax())
    while done:
        a, b, before = map(int, steps[done, end])
        links |= {(i, j) for i in range(done - a, done) for j in range(end - b, end)}
        done, end = done - a, before
    return float(best[n].max()), links


def merged(forward: Links, backward: Links) -> Links:
    """What both directions agree on, then grown over each neighbouring free word that one of them joins to it."""
    kept, rest = forward & backward, sorted(forward ^ backward)
    while True:
        rows, columns = {i for i, _ in kept}, {j for _, j in kept}
        grown = {
            (i, j)
            for i, j in rest
            if (i not in rows and {(i - 1, j), (i + 1, j)} & kept)
            or (j not in columns and {(i, j - 1), (i, j + 1)} & kept)
        }
        if not grown:
            return kept
        kept |= grown
