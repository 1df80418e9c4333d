"""The aligner in torch: RoBERTa's lower layers, an adapter, and heads that score pairs of spans."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from transformers import RobertaForMaskedLM

from emendo.alignment.lattice import JUMP_KINDS
from emendo.model.aligner import LIKENESSES, encode_pair, likeness, span_shares, span_words
from emendo.model.bases import ALIGNER_LAYERS
from emendo.model.inputs import TaggerEncoder
from emendo.models.recipe import lora
from emendo.models.recipe.alignments import Aligned, read_alignments
from emendo.models.recipe.crf import margin_loss
from emendo.models.recipe.tagger import is_adapted, masked

_WIDTH, _HIDDEN, _DROPOUT = 96, 64, 0.3
_MASKED = 0.1  # the share of pieces hidden in training
_BRISK = 10  # the jumps and the last layer have few weights and far to go, so they are stored this much smaller


class Alignments:
    """An endless, seeded stream of batches. A pair comes either way round."""

    def __init__(self, data: Path, seed: int, batch_words: int) -> None:
        self._pairs, self._rng = read_alignments(data / "align/train.jsonl.gz"), random.Random(seed)
        self._batch_words = batch_words
        self._stream: list[list[Aligned]] = []

    def batch(self, number: int, _: object) -> list[Aligned]:
        while number >= len(self._stream):
            batches: list[list[Aligned]] = [[]]
            for pair in sorted(self._pairs, key=lambda x: x.size + 6 * self._rng.random()):
                if batches[-1] and (len(batches[-1]) + 1) * pair.size > self._batch_words:
                    batches.append([])
                batches[-1].append(pair.turned() if self._rng.random() < 0.5 else pair)
            self._stream += self._rng.sample(batches, len(batches))
        return self._stream[number]


class Aligner(nn.Module):
    def __init__(self, base: Path) -> None:
        super().__init__()
        self.encoder = TaggerEncoder(base / "tokenizer.json")
        self.network = RobertaForMaskedLM.from_pretrained(base).train()  # 612 pairs are soon learned by heart
        del self.network.roberta.encoder.layer[ALIGNER_LAYERS:]
        lora.adapt(self.network, is_adapted)
        size, facts = self.network.config.hidden_size, LIKENESSES + 1
        self.heads = nn.ModuleDict(
            {
                "span": nn.Linear(size, 3 * _WIDTH),
                "own": nn.Linear(_WIDTH, _HIDDEN),
                "pair": nn.Linear(2 * _WIDTH + facts, _HIDDEN),
                "score": nn.Linear(_HIDDEN + facts, 1),
                "alone": nn.Linear(_WIDTH, 1),
            }
        )
        self.jumps = nn.Parameter(torch.zeros(JUMP_KINDS))
        start = self.get_parameter("heads.score.weight").data[0].zero_()
        start[_HIDDEN], start[-1] = 0.3, 0.6  # the same letters, and the cosine
        start[_HIDDEN + 4 : -1] = -0.3  # longer spans
        self.get_parameter("heads.score.bias").data.fill_(-0.3)
        # A few of RoBERTa's dimensions dwarf the rest. The first batch shows by how much.
        self.centre, self.spread = nn.Buffer(torch.zeros(size)), nn.Buffer(torch.zeros(size))

    def _states(self, batch: Sequence[Aligned]) -> list[torch.Tensor]:
        inputs = [encode_pair(self.encoder, pair.source, pair.target) for pair in batch]
        device = self.network.device
        ids = pad_sequence([torch.tensor(x.ids, device=device) for x in inputs], batch_first=True, padding_value=1)
        if self.training:
            ids = masked(ids, _MASKED)
        hidden = self.network.roberta(ids, attention_mask=ids != 1).last_hidden_state
        states = [h.new_tensor(x.words) @ h[: len(x.ids)] for h, x in zip(hidden, inputs, strict=True)]
        if not self.spread.any():
            self.centre.copy_(torch.cat(states).detach().mean(0))
            self.spread.copy_(torch.cat(states).detach().std(0) + 0.05)
        return [(each - self.centre) / self.spread for each in states]

    def _spans(self, words: torch.Tensor) -> torch.Tensor:
        first, last, mean = self.heads["span"](functional.dropout(words, _DROPOUT, self.training)).chunk(3, -1)
        shares = words.new_tensor(span_shares(len(words)))
        return torch.tanh(first[:, None] + last[torch.as_tensor(span_words(len(words)))] + shares @ mean)

    def scores(self, batch: Sequence[Aligned]) -> list[tuple[torch.Tensor, torch.Tensor, torch.Tensor]]:
        """For each pair: the scores of its pairs of spans, and of leaving a source word or a target word alone."""
        found = []
        for pair, states in zip(batch, self._states(batch), strict=True):
            sides = states[: len(pair.source)], states[len(pair.source) :]
            old, new = map(self._spans, sides)
            ours, theirs = (functional.normalize(x.new_tensor(span_shares(len(x))) @ x, dim=-1) for x in sides)
            cosines = torch.einsum("iad,jbd->iajb", ours, theirs)[..., None]
            facts = torch.cat([states.new_tensor(likeness(pair.source, pair.target)), cosines], -1)
            spans = old[:, :, None, None]
            hidden = self.heads["pair"](torch.cat([(spans - new).abs(), spans * new, facts], -1))
            hidden = torch.relu(hidden + self.heads["own"](spans) + self.heads["own"](new))
            pairs = _BRISK * self.heads["score"](torch.cat([hidden, facts], -1))[..., 0]
            found.append((pairs, self.heads["alone"](old[:, 0])[:, 0], self.heads["alone"](new[:, 0])[:, 0]))
        return found

    def forward(self, batch: Sequence[Aligned]) -> dict[str, torch.Tensor]:
        losses, jumps = [], _BRISK * self.jumps
        for pair, (pairs, old, new) in zip(batch, self.scores(batch), strict=True):
            gold = pairs.new_zeros(len(old), len(new))
            for link in pair.sure:
                gold[link] = 1
            losses += [margin_loss(pairs, old, jumps, gold), margin_loss(pairs.permute(2, 3, 0, 1), new, jumps, gold.T)]
        return {"paths": torch.stack(losses).sum() / sum(pair.size for pair in batch)}

    def _own(self) -> dict[str, tuple[torch.Tensor, int]]:
        """Each tensor outside the adapter, and the factor by which it is used."""
        heads = {name: (x, _BRISK if "score" in name else 1) for name, x in self.heads.named_parameters()}
        return heads | {"jumps": (self.jumps, _BRISK), "centre": (self.centre, 1), "spread": (self.spread, 1)}

    def weights(self) -> dict[str, torch.Tensor]:
        own = {f"heads.{name}": tensor * factor for name, (tensor, factor) in self._own().items()}
        return lora.adapter_weights(self.network) | own

    def load_weights(self, weights: dict[str, torch.Tensor]) -> None:
        lora.load_adapter(self.network, weights)
        for name, (tensor, factor) in self._own().items():
            tensor.data.copy_(weights[f"heads.{name}"].float() / factor)
