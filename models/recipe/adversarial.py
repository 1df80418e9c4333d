"""Adversarial training (Raheja and Alikaniotis, 2020): a discriminator, and a tagger rewarded for fooling it."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from transformers import RobertaModel

from emendo.model.bases import TAGGER
from emendo.model.inputs import TaggerEncoder
from emendo.models.recipe import lora
from emendo.models.recipe.adapters import base_folder
from emendo.models.recipe.corpus import Example
from emendo.models.recipe.sampling import draw
from emendo.models.recipe.tagger import Tagger, is_adapted
from emendo.words import Word, charged

_TEMPERATURE = 0.6  # drawn corrections are then about as sparing as the product's
_MAX_PIECES = 512


def marked(example: Example) -> list[Word]:
    """A source and its correction as one sentence, at half the cost of two: `He [ go | goes ] home.`"""
    words = example.words.copy()
    for edit in reversed(example.edits):
        marks = [Word(text, 0, 0, True) for text in ("[", "|", *edit.new, "]")]
        words[edit.start : edit.end] = marks[0], *words[edit.start : edit.end], *marks[1:]
    return words


class Discriminator(nn.Module):
    def __init__(self, base: Path) -> None:
        super().__init__()
        self._encoder = TaggerEncoder(base / "tokenizer.json")
        self.network = RobertaModel.from_pretrained(base, add_pooling_layer=False).eval()
        lora.adapt(self.network, lambda name: is_adapted(f"roberta.{name}"))
        self.head = nn.Linear(self.network.config.hidden_size, 1)

    def logits(self, batch: Sequence[Example]) -> torch.Tensor:
        """How human each correction looks."""
        rows = [torch.tensor(self._encoder.encode(marked(example)).ids[:_MAX_PIECES]) for example in batch]
        ids = pad_sequence(rows, batch_first=True, padding_value=1).to(self.network.device)
        scores = self.head(self.network(ids, attention_mask=ids != 1).last_hidden_state)[..., 0]
        return torch.as_tensor((scores * (ids != 1)).sum(1) / (ids != 1).sum(1).sqrt())

    def weights(self) -> dict[str, torch.Tensor]:
        return lora.adapter_weights(self.network) | self.head.state_dict(prefix="head.")

    def load_weights(self, weights: dict[str, torch.Tensor]) -> None:
        lora.load_adapter(self.network, weights)
        self.head.load_state_dict({name: weights[f"head.{name}"] for name in self.head.state_dict()})


def trained_discriminator(adapter: Path) -> Discriminator:
    model = Discriminator(base_folder(TAGGER))
    model.load_weights(load_file(adapter))
    return model.requires_grad_(False)


class LearningDiscriminator(Discriminator):
    """Learns to tell the annotators' corrections from a tagger's."""

    def __init__(self, base: Path, rival: Tagger) -> None:
        super().__init__(base)
        self.rival = rival

    def forward(self, batch: Sequence[Example]) -> dict[str, torch.Tensor]:
        with torch.no_grad():
            drawn = [each.example for each in draw(self.rival, batch, self.rival.states(batch), _TEMPERATURE)]
        rivals = [(_comparable(human, made), made) for human, made in zip(batch, drawn, strict=True)]
        rivals = [(human, made) for human, made in rivals if human.edits != made.edits] or rivals[:1]
        logits = self.logits([each for pair in rivals for each in pair])
        is_human = torch.tensor([1.0, 0.0] * len(rivals), device=logits.device)
        return {"told": functional.binary_cross_entropy_with_logits(logits, is_human)}


def _comparable(human: Example, made: Example) -> Example:
    """Annotators edit thrice as much as the tagger. A discriminator that could just count would reward any edit.

    So it sees no more of the human's edits than the tagger made, those at the same places first.
    """
    places = {i for edit in made.edits for i in charged(edit)}
    ranked = sorted(human.edits, key=lambda edit: (places.isdisjoint(charged(edit)), random.random()))
    kept = sorted(ranked[: max(len(made.edits), 1)])
    return Example(human.words, kept, [""] * len(kept))


class RewardedTagger(Tagger):
    """A tagger of whose steps `share` follow the policy gradient, and the rest the likelihood."""

    def __init__(self, base: Path, vocabulary: dict[str, dict[str, int]], critic: Discriminator, share: float) -> None:
        super().__init__(base, vocabulary)
        self.critic, self._share = critic, share

    def forward(self, batch: Sequence[Example]) -> dict[str, torch.Tensor]:
        if random.random() >= self._share:
            return super().forward(batch)
        # Two draws for each sentence: each one's reward is the other's baseline.
        states = self.states(batch)
        draws = zip(draw(self, batch, states, _TEMPERATURE), draw(self, batch, states, _TEMPERATURE), strict=True)
        loss = 0 * states.sum()
        if unlike := [pair for pair in draws if pair[0].example != pair[1].example]:
            with torch.no_grad():
                rewards = self.critic.logits([each.example for pair in unlike for each in pair]).sigmoid().view(-1, 2)
            for (one, other), (mine, theirs) in zip(unlike, rewards, strict=True):
                loss = loss - (mine - theirs) * (one.log_chance - other.log_chance)
        return {"policy": loss / len(states)}
