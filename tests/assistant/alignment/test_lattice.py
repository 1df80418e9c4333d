"""Both dynamic programs against a list of every path."""

from itertools import product

import numpy as np
import pytest

from emendo.alignment.lattice import JUMP_KINDS, SPAN, Scores, best_path, jump_kinds, merged

SIZES = [(1, 1), (1, 4), (4, 1), (3, 3), (4, 4), (2, 9)]


def random_scores(n, m, seed):
    rng = np.random.default_rng(seed)
    return Scores(*(rng.normal(size=shape) for shape in [(n, SPAN, m, SPAN), n, JUMP_KINDS]))


def every_path(scores, done=0, end=0):
    n, _, m, _ = scores.pairs.shape
    if done == n:
        yield 0.0, set()
        return
    for score, links in every_path(scores, done + 1, end):
        yield score + scores.alone[done], links
    for a, start, b in product(range(min(SPAN, n - done)), range(m), range(SPAN)):
        if start + b < m:
            here = scores.pairs[done, a, start, b] + scores.jumps[jump_kinds(m)[end, start]]
            made = set(product(range(done, done + a + 1), range(start, start + b + 1)))
            for score, links in every_path(scores, done + a + 1, start + b + 1):
                yield score + here, links | made


@pytest.mark.parametrize(("size", "seed"), list(product(SIZES, range(3))))
def test_viterbi_finds_the_best_path(size, seed):
    scores = random_scores(*size, seed)
    score, links = max(every_path(scores), key=lambda path: path[0])
    assert best_path(scores) == (pytest.approx(score), links)


@pytest.mark.parametrize("size", SIZES)
def test_the_loss_sums_over_all_paths_with_their_hamming_cost(size):
    torch = pytest.importorskip("torch", reason="needs the train extra")
    from emendo.models.recipe.crf import margin_loss

    scores, gold = random_scores(*size, 1), np.random.default_rng(2).random(size) < 0.4
    sure = set(zip(*np.nonzero(gold), strict=True))
    totals, costs = np.array([(score, len(links ^ sure)) for score, links in every_path(scores)]).T
    expected = np.logaddexp.reduce(totals + costs) - np.logaddexp.reduce(totals[costs == costs.min()])
    assert margin_loss(*map(torch.tensor, (*scores, gold.astype(float)))).item() == pytest.approx(expected)


def test_agreed_links_grow_over_free_neighbours_only():
    agreed = {(0, 0), (5, 4)}
    assert merged(agreed | {(1, 0), (2, 0), (3, 2)}, agreed | {(5, 5), (0, 4)}) == agreed | {(1, 0), (2, 0), (5, 5)}
