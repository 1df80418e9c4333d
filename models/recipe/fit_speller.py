"""Fit the speller: which slips people make, and how much context should count."""

import random
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np
import torch
from sklearn.feature_extraction import DictVectorizer

from emendo.model.tagger import Tagger, softmax
from emendo.models.recipe.corpus import Example
from emendo.spelling.candidates import candidates, features
from emendo.spelling.speller import Speller, is_misspelled

_PAIRS = 9_000


def misspelled(example: Example) -> Iterator[tuple[int, str, str]]:
    """Where each misspelled word is, the word, and its correction."""
    for edit in example.edits:
        if edit.end - edit.start == 1 and edit.new and is_misspelled(word := example.words[edit.start].text):
            yield edit.start, word, " ".join(edit.new)


def fit_slips(pairs: Sequence[tuple[str, str]]) -> dict[str, float]:
    """A weight for each feature, by a softmax over each misspelling's candidates."""
    rows: list[dict[str, float]] = []
    groups: list[int] = []
    rights: list[int] = []
    for wrong, right in random.Random(1).sample(list(pairs), min(_PAIRS, len(pairs))):
        options = candidates(wrong.lower())
        lower = [option.lower() for option in options]
        if right.lower() in lower:
            groups += [len(rights)] * len(options)
            rights.append(len(rows) + lower.index(right.lower()))
            rows += [features(wrong.lower(), option) for option in options]
    vectorizer = DictVectorizer(dtype=np.float32)
    table = vectorizer.fit_transform(rows).tocoo()
    row, column, value = (torch.tensor(x) for x in (table.row.astype(int), table.col.astype(int), table.data))
    weights = torch.zeros(table.shape[1], requires_grad=True)
    optimizer = torch.optim.Adam([weights], lr=0.1)
    group = torch.tensor(groups)
    for _ in range(250):
        scores = torch.zeros(len(rows)).index_add(0, row, weights.index_select(0, column) * value)
        totals = torch.zeros(len(rights)).index_add(0, group, scores.exp())
        optimizer.zero_grad()
        ((totals.log() - scores[rights]).sum() + weights.square().sum()).backward()
        optimizer.step()
    named = zip(vectorizer.feature_names_, weights.tolist(), strict=True)
    return {name: round(weight, 2) for name, weight in named if abs(weight) >= 0.05}


def fit_speller(slips: dict[str, float], tagger: Tagger, held_out: Sequence[Example]) -> dict[str, Any]:
    speller = Speller(slips, 1.0, 0.0)
    examples = [example for example in held_out if any(misspelled(example))]
    cases, total = [], 0
    for example, reading in zip(examples, tagger.read([example.words for example in examples]), strict=True):
        for at, wrong, right in misspelled(example):
            scored = speller.scored(wrong)
            total += 1
            if right in scored:
                fits = tagger.fit(reading.states[at], [option.split()[0] for option in scored])
                cases.append((np.array(list(scored.values()), np.float32), fits, list(scored).index(right)))

    def likelihood(weights: tuple[float, float]) -> float:
        return sum(float(np.log(softmax(weights[0] * x + weights[1] * y)[i] + 1e-6)) for x, y, i in cases)

    best = max(product([x / 10 for x in range(3, 13)], [x / 10 for x in range(11)]), key=likelihood)
    for name, (a, b) in (("out of context", (1.0, 0.0)), ("in context", best)):
        first = sum(int((a * x + b * y).argmax()) == i for x, y, i in cases)
        print(f"speller, {name}: right first for {first} of {total} held-out words; offered for {len(cases)}")
    return {"slip_weight": best[0], "fit_weight": best[1], "slips": slips}
