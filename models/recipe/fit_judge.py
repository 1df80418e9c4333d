"""Fit the judges, and each tag's calibration, on the proposals made for held-out sentences."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

import torch
from torch.nn import functional

from emendo.correction.assessor import spans_to_write
from emendo.correction.judge import Inputs, Judge, calibrated, describe, describe_tried
from emendo.correction.namer import Namer
from emendo.correction.proposals import Proposals, Proposer
from emendo.correction.trial import try_out
from emendo.model.networks import Networks
from emendo.model.tagger import Tagger
from emendo.models.recipe.corpus import Example, is_right
from emendo.parallel import in_parallel
from emendo.spelling.speller import Speller
from emendo.words import texts

_MEMBERS, _HIDDEN = 6, 12
_PRIOR = 12.0  # one over the variance of a tag's offset
_CALIBRATED_FROM = 0.3
Case = tuple[Example, Proposals]


def fit_judge(rows: Sequence[Sequence[float]], rights: Sequence[bool], decay: float = 2.0) -> dict[str, Any]:
    torch.manual_seed(1)
    x, y = torch.tensor(rows, dtype=torch.float32), torch.tensor(rights, dtype=torch.float32)
    hidden = (0.2 * torch.randn(_MEMBERS, x.shape[1], _HIDDEN)).requires_grad_()
    out = (0.2 * torch.randn(_MEMBERS, _HIDDEN, 1)).requires_grad_()
    direct = torch.zeros(_MEMBERS, x.shape[1], 1, requires_grad=True)
    hidden_bias = torch.zeros(_MEMBERS, 1, _HIDDEN, requires_grad=True)
    bias = torch.zeros(_MEMBERS, 1, 1, requires_grad=True)
    optimizer = torch.optim.Adam([hidden, out, direct, hidden_bias, bias], lr=0.03)
    for _ in range(400):
        logits = (x @ direct + torch.tanh(x @ hidden + hidden_bias) @ out + bias)[..., 0]
        loss = functional.binary_cross_entropy_with_logits(logits, y.expand_as(logits), reduction="sum")
        optimizer.zero_grad()
        (loss + decay * (hidden.square().sum() + out.square().sum() + direct.square().sum())).backward()
        optimizer.step()
    weights = {
        "direct": direct.mean(0)[:, 0],
        "hidden": torch.cat(list(hidden), 1),
        "hidden_bias": hidden_bias.flatten(),
        "out": out.flatten() / _MEMBERS,
        "bias": bias.mean(),
    }
    return {name: tensor.detach().double().round(decimals=4).tolist() for name, tensor in weights.items()}


def _fitted(cases: Sequence[Case], inputs: Inputs) -> dict[str, Any]:
    """A judge's weights. The cases are left with its confidences."""
    known = [(example, found, edit) for example, found in cases for edit in found.edits]
    known = [(example, found, edit) for example, found, edit in known if edit.start not in example.unknown]
    weights = fit_judge([inputs(found, edit) for _, found, edit in known], [is_right(e, edit) for e, _, edit in known])
    Judge(weights, inputs).judge([found for _, found in cases])
    return weights


def fit_offset(confidences: Sequence[float], rights: Sequence[bool]) -> float:
    """The shift in log odds that makes a tag's confidences come true. With few cases it stays near zero."""
    offset = 0.0
    for _ in range(20):
        chances = [calibrated(confidence, offset) for confidence in confidences]
        offset += (sum(rights) - sum(chances) - _PRIOR * offset) / (sum(x * (1 - x) for x in chances) + _PRIOR)
    return round(offset, 3)


def _offsets(cases: Sequence[Case], tagger: Tagger, namer: Namer) -> dict[str, float]:
    by_tag: dict[str, tuple[list[float], list[bool]]] = defaultdict(lambda: ([], []))
    for example, found in cases:
        for edit, evidence in found.edits.items():
            if evidence.confidence >= _CALIBRATED_FROM and edit.start not in example.unknown:
                tag = namer.name(texts(example.words), edit, tagger.tag_chances(found.reading.states[edit.start]))
                by_tag[tag][0].append(evidence.confidence)
                by_tag[tag][1].append(is_right(example, edit))
    # The judge was fitted on these cases, so all tags look surer here than they are. Only their differences count.
    shared = fit_offset(
        [x for sure, _ in by_tag.values() for x in sure], [x for _, rights in by_tag.values() for x in rights]
    )
    return {
        tag: fit_offset([calibrated(x, shared) for x in sure], right) for tag, (sure, right) in sorted(by_tag.items())
    }


def fit_judges(examples: Sequence[Example], networks: Networks, speller: Speller, namer: Namer) -> dict[str, Any]:
    """Follow the assessor step by step. A sentence that goes to the writer counts twice: light mode has it without."""

    def in_parts(run: Callable[[Sequence[Any]], Any], items: Sequence[Any]) -> list[Any]:
        return list(in_parallel(run, (items[i : i + 200] for i in range(0, len(items), 200)), networks.workers))

    assert networks.writer
    proposer = Proposer(networks.tagger, speller)
    proposed = in_parts(proposer.propose, [example.words for example in examples])
    light = list(zip(examples, chain.from_iterable(proposed), strict=True))
    _fitted(light, describe)
    full = [(e, replace(found, edits=deepcopy(found.edits))) for e, found in light if spans_to_write(found)]
    in_parts(partial(proposer.consult, networks.writer), [(found, spans_to_write(found)) for _, found in full])
    first = _fitted(light + full, describe)
    in_parts(partial(try_out, networks.tagger), [found for _, found in light + full])
    second = _fitted(light + full, describe_tried)
    once = list({id(case[0]): case for case in light + full}.values())
    return {"first": first, "second": second, "tags": _offsets(once, networks.tagger, namer)}
