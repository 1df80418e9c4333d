"""The tagger in torch: RoBERTa, an adapter, and heads on each word's first and last piece."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from transformers import RobertaForMaskedLM

from emendo.model.inputs import TaggerEncoder
from emendo.model.labels import INSIDE, OTHER, SPECIAL, SPELL, labels_for
from emendo.models.recipe import lora
from emendo.models.recipe.corpus import Example
from emendo.spelling.dictionary import is_word
from emendo.words import Edit, charged, texts

FROZEN_LAYERS = 3  # no backward pass through these
LABELS = 800
_IGNORED = -100
_MASK, _MASKED = 50264, 0.04  # the piece that hides another, and the share hidden under `--dropout`


def _labels(words: Sequence[str], edit: Edit) -> list[str]:
    old = words[edit.start : edit.end]
    labels = list(labels_for(words, edit))
    if len(old) == 1 and old[0].isalpha() and 1 <= len(edit.new) <= 2 and not is_word(old[0]):
        return [label for label in labels if label.endswith(("|capital", "|upper", "|join"))] or [SPELL]
    return labels


def choose_vocabulary(examples: Sequence[Example]) -> dict[str, dict[str, int]]:
    """The commonest labels and all tags, with their counts."""
    labels: Counter[str] = Counter()
    for example in examples:
        for edit in example.edits:
            labels[next(iter(_labels(texts(example.words), edit)), OTHER)] += 1
            labels[INSIDE] += len(charged(edit)) - 1
    kept = dict(labels.most_common(LABELS))
    kept[OTHER] = kept.get(OTHER, 0) + labels.total() - sum(kept.values())
    tags = Counter(tag for example in examples for tag in example.tags if tag)
    return {
        "labels": kept | {label: kept.get(label) or 1 for label in SPECIAL},
        "tags": dict(tags.most_common()) or {"OTHER": 1},
    }


def is_adapted(name: str) -> bool:
    return ".layer." in name and int(name.split(".")[3]) >= FROZEN_LAYERS


def masked(ids: torch.Tensor, share: float) -> torch.Tensor:
    """With a random share of the pieces hidden, but never the padding or a sentence's ends."""
    return ids.masked_fill((torch.rand_like(ids.float()) < share) & (ids > 2), _MASK)


def _head(width: int, counts: dict[str, int]) -> nn.Linear:
    head = nn.Linear(width, len(counts))
    nn.init.zeros_(head.weight)
    head.bias.data = torch.tensor(list(counts.values())).float().log()
    head.bias.data -= head.bias.data.mean()
    return head


class Tagger(nn.Module):
    def __init__(self, base: Path, vocabulary: dict[str, dict[str, int]]) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self._label_ids = {label: i for i, label in enumerate(vocabulary["labels"])}
        self._tag_ids = {tag: i for i, tag in enumerate(vocabulary["tags"])}
        self.encoder = TaggerEncoder(base / "tokenizer.json")
        self.network = RobertaForMaskedLM.from_pretrained(base).eval()
        lora.adapt(self.network, is_adapted)
        width = 2 * self.network.config.hidden_size
        self.heads = nn.ModuleDict(
            {
                "wrong": _head(width, {"wrong": 1}),
                "label": _head(width, vocabulary["labels"]),
                "tag": _head(width, vocabulary["tags"]),
                # The masked-word head learns to name the word that was meant, which ranks spellings.
                "guess": self.network.lm_head.dense.requires_grad_(True),
            }
        )
        self.get_parameter("heads.wrong.bias").data.fill_(-2.0)

    def states(self, batch: Sequence[Example]) -> torch.Tensor:
        """One row for each word of the batch."""
        inputs = [self.encoder.encode(example.words) for example in batch]
        device = self.network.device
        ids = pad_sequence([torch.tensor(x.ids, device=device) for x in inputs], batch_first=True, padding_value=1)
        if self.network.training:
            ids = masked(ids, _MASKED)
        hidden = self.network.roberta(ids, attention_mask=ids != 1).last_hidden_state
        return torch.cat([torch.cat([h[x.first], h[x.last]], 1) for h, x in zip(hidden, inputs, strict=True)])

    def _targets(self, example: Example) -> list[list[int]]:
        """For each word: whether it is wrong, its label, its tag, and the first piece of the word meant."""
        rows = [[_IGNORED if i in example.unknown else 0, *[_IGNORED] * 3] for i in range(len(example.words))]
        for edit, tag in zip(example.edits, example.tags, strict=True):
            for i in charged(edit):
                rows[i][:3] = 1, self._label_ids[INSIDE], self._tag_ids.get(tag, _IGNORED)
            label = next((x for x in _labels(texts(example.words), edit) if x in self._label_ids), OTHER)
            rows[edit.start][1] = self._label_ids[label]
            if edit.end - edit.start == 1 and (len(edit.new) == 1 or label == SPELL):
                rows[edit.start][3] = self.encoder.pieces(edit.new[0], True)[0]
        return rows

    def forward(self, batch: Sequence[Example]) -> dict[str, torch.Tensor]:
        """The losses, for each word of the batch."""
        states = self.states(batch)
        rows = [row for example in batch for row in self._targets(example)]
        wrong, label, tag, guess = torch.tensor(rows, device=states.device).T

        def entropy(head: nn.Module, inputs: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
            return functional.cross_entropy(head(inputs[target >= 0]), target[target >= 0], reduction="sum")

        logits = self.heads["wrong"](states[wrong >= 0])[:, 0]
        losses = {
            "wrong": functional.binary_cross_entropy_with_logits(logits, wrong[wrong >= 0].float(), reduction="sum"),
            "label": entropy(self.heads["label"], states, label),
            "tag": 0.25 * entropy(self.heads["tag"], states, tag),
            "guess": 0.25 * entropy(self.network.lm_head, states[:, : states.shape[1] // 2], guess),
        }
        return {name: loss / len(rows) for name, loss in losses.items()}

    def weights(self) -> dict[str, torch.Tensor]:
        return lora.adapter_weights(self.network) | self.heads.state_dict(prefix="heads.")

    def load_weights(self, weights: dict[str, torch.Tensor]) -> None:
        lora.load_adapter(self.network, weights)
        self.heads.load_state_dict({name: weights[f"heads.{name}"] for name in self.heads.state_dict()})
