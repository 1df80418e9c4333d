"""Flan-T5 with an adapter, in torch. The writer writes only the bracketed spans, the rewriter whole sentences."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import nn
from torch.nn.utils.rnn import pad_sequence
from transformers import T5ForConditionalGeneration

from emendo.model.inputs import runs, writer_source, writer_target
from emendo.models.recipe import lora
from emendo.models.recipe.corpus import Example
from emendo.models.recipe.tagger import Tagger
from emendo.words import charged, texts

FROZEN_LAYERS = 4  # of the encoder
DECOYS = 0.45  # right words bracketed for each wrong one, so that the writer learns to veto
_DOUBTED = 0.15, 0.35  # lower than in use: the tagger has seen these sentences, and doubts their right words less


def error_rates(examples: Sequence[Example]) -> dict[str, float]:
    """How often each word is wrong. Decoys follow this, as the tagger's false alarms do."""
    seen = Counter(word.text for example in examples for word in example.words)
    wrong = Counter(e.words[i].text for e in examples for edit in e.edits for i in charged(edit))
    return {word: (wrong[word] + 0.5) / (count + 5) for word, count in seen.items()}


def corrected_span(example: Example, span: range) -> list[str]:
    words = list(texts(example.words[span.start : span.stop]))
    for edit in reversed(example.edits):
        if edit.start in span:
            words[edit.start - span.start : edit.end - span.start] = edit.new
    return words


def _is_adapted(name: str) -> bool:
    return name.startswith("decoder.") or (name.startswith("encoder.") and int(name.split(".")[2]) >= FROZEN_LAYERS)


class _AdaptedT5(nn.Module):
    def __init__(self, base: Path) -> None:
        super().__init__()
        self.tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
        self.network = T5ForConditionalGeneration.from_pretrained(base).eval()
        lora.adapt(self.network, _is_adapted)

    def _padded(self, lines: Sequence[str], padding: int) -> torch.Tensor:
        rows = [torch.tensor(self.tokenizer.encode(line).ids) for line in lines]
        return pad_sequence(rows, batch_first=True, padding_value=padding).to(self.network.device)

    def _losses(self, pairs: Iterable[tuple[str, str]]) -> dict[str, torch.Tensor]:
        sources, targets = zip(*pairs, strict=True)
        ids, labels = self._padded(sources, 0), self._padded(targets, -100)
        return {"written": self.network(ids, attention_mask=ids != 0, labels=labels, use_cache=False).loss}

    def weights(self) -> dict[str, torch.Tensor]:
        return lora.adapter_weights(self.network)

    def load_weights(self, weights: dict[str, torch.Tensor]) -> None:
        lora.load_adapter(self.network, weights)


class Rewriter(_AdaptedT5):
    def forward(self, batch: Sequence[tuple[str, str]]) -> dict[str, torch.Tensor]:
        return self._losses(batch)


class Writer(_AdaptedT5):
    """With a `tagger`, the decoys are the words that it doubts: the ones the writer will be asked about."""

    def __init__(self, base: Path, rates: dict[str, float], tagger: Tagger | None = None) -> None:
        super().__init__(base)
        self._rates, self.tagger = rates, tagger

    @torch.no_grad()
    def decoys(self, batch: Sequence[Example]) -> list[list[int]]:
        if self.tagger is None:
            rates = ([self._rates.get(word.text, 0.1) for word in example.words] for example in batch)
            return [[i for i, rate in enumerate(row) if random.random() < DECOYS * rate] for row in rates]
        doubts = self.tagger.heads["wrong"](self.tagger.states(batch))[:, 0].sigmoid()
        rows = doubts.split([len(example.words) for example in batch])
        return [(row >= min(random.uniform(*_DOUBTED), row.max())).nonzero()[:, 0].tolist() for row in rows]

    def _pair(self, example: Example, decoys: Sequence[int]) -> tuple[str, str]:
        wrong = [i for edit in example.edits for i in charged(edit)]
        spans = runs({*wrong, *(i for i in decoys if i not in example.unknown)} or {0})
        return writer_source(example.words, spans), writer_target(corrected_span(example, span) for span in spans)

    def forward(self, batch: Sequence[Example]) -> dict[str, torch.Tensor]:
        return self._losses(map(self._pair, batch, self.decoys(batch)))
