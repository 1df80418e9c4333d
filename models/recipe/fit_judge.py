"""Fit the judge on the proposals made for held-out sentences."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch
from torch.nn import functional

from emendo.correction.guards import Guard
from emendo.correction.judge import describe
from emendo.correction.proposals import Proposals
from emendo.models.recipe.corpus import Example
from emendo.words import Edit, texts

_MEMBERS, _HIDDEN = 6, 12


def is_right(example: Example, edit: Edit) -> bool:
    """Whether `edit` does what one of the gold edits does, or several neighbouring ones together."""
    words = list(texts(example.words))
    result = [*words[: edit.start], *edit.new, *words[edit.end :]]
    for last in range(len(example.edits)):
        corrected = words.copy()
        for gold in example.edits[last::-1][:3]:
            corrected[gold.start : gold.end] = gold.new
            if corrected == result:
                return True
    return False


def without_writer(found: Proposals) -> Proposals:
    """The proposals as light mode would have made them."""
    edits = {
        edit: replace(evidence, written=0.0, vetoed=0.0, contested=0.0)
        for edit, evidence in found.edits.items()
        if not evidence.writer_only
    }
    return replace(found, edits=edits)


def cases(examples: Sequence[Example], proposals: Sequence[Proposals]) -> tuple[list[list[float]], list[bool]]:
    rows, rights = [], []
    for example, found in zip(examples, proposals, strict=True):
        for edit in filter(Guard(example.words).allows, found.edits):
            if edit.start not in example.unknown:
                rows.append(describe(found, edit))
                rights.append(is_right(example, edit))
    return rows, rights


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
