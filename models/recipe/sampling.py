"""Draw whole corrections from a tagger, with their log probabilities."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file
from torch.nn import functional

from emendo.model.bases import TAGGER
from emendo.model.labels import apply_label
from emendo.models.recipe.adapters import base_folder, metadata
from emendo.models.recipe.corpus import Example
from emendo.models.recipe.tagger import Tagger
from emendo.words import Edit, charged, texts


class Draw(NamedTuple):
    example: Example  # the sentence, with the drawn edits
    log_chance: torch.Tensor


def trained_tagger(adapter: Path) -> Tagger:
    model = Tagger(base_folder(TAGGER), metadata(adapter)["vocabulary"])
    model.load_weights(load_file(adapter))
    return model.requires_grad_(False)


def draw(model: Tagger, batch: Sequence[Example], states: torch.Tensor, temperature: float = 1.0) -> list[Draw]:
    """One correction for each sentence. A label that does not fit its place, or is the writer's job, does nothing."""
    labels = list(model.vocabulary["labels"])
    wrong = model.heads["wrong"](states)
    edits = functional.logsigmoid(wrong) + model.heads["label"](states).log_softmax(1)
    actions = torch.distributions.Categorical(logits=torch.cat([edits, functional.logsigmoid(-wrong)], 1) / temperature)
    taken = actions.sample()
    logs = actions.log_prob(taken)
    lengths = [len(example.words) for example in batch]
    draws = []
    for example, chosen, log in zip(batch, taken.split(lengths), logs.split(lengths), strict=True):
        made: list[Edit] = []
        for at, action in enumerate(chosen.tolist()):
            edit = apply_label(texts(example.words), at, labels[action]) if action < len(labels) else None
            if edit and not (made and edit.start < charged(made[-1]).stop):
                made.append(edit)
        draws.append(Draw(Example(example.words, made, [""] * len(made)), log.sum()))
    return draws
