"""The tagger at run time: one pass of CTranslate2's encoder, then NumPy heads."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from emendo.model.batching import Threads, in_batches
from emendo.model.inputs import TaggerEncoder, TaggerInput
from emendo.words import Word

Floats = NDArray[np.float32]
_BATCH_PIECES, _MAX_PIECES = 512, 500


def softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(raised / raised.sum(-1, keepdims=True))


@dataclass(frozen=True)
class Reading:
    """What the tagger made of a sentence: a row for each word."""

    states: Floats
    wrong: Floats  # the chance that the word is wrong


class Tagger:
    def __init__(self, folder: Path, device: str, threads: Threads) -> None:
        self._network = ctranslate2.Encoder(
            str(folder), device, compute_type="int8_float32", inter_threads=threads.batches, intra_threads=threads.each
        )
        self._heads = load_file(folder / "heads.safetensors")
        self._pieces = np.load(folder / "pieces.npy", mmap_mode="r")
        self.encoder = TaggerEncoder(folder / "tokenizer.json")
        vocabulary = json.loads((folder / "labels.json").read_bytes())
        self.labels: list[str] = list(vocabulary["labels"])
        self.tags: list[str] = list(vocabulary["tags"])

    def _head(self, name: str, states: Floats) -> Floats:
        """Not by BLAS, whose idle threads would spin on the cores that the networks need."""
        return np.asarray(
            np.einsum("...i,oi->...o", states, self._heads[f"{name}.weight"]) + self._heads[f"{name}.bias"]
        )

    def _read_batch(self, inputs: list[TaggerInput]) -> list[Reading]:
        output = self._network.forward_batch([x.ids for x in inputs]).last_hidden_state
        if output.device != "cpu":
            output = output.to_device(ctranslate2.Device.cpu)
        states = [np.hstack([h[x.first], h[x.last]]) for h, x in zip(np.array(output), inputs, strict=True)]
        return [Reading(rows, 1 / (1 + np.exp(-self._head("wrong", rows)[:, 0]))) for rows in states]

    def can_read(self, words: Sequence[Word]) -> bool:
        return len(self.encoder.encode(words).ids) <= _MAX_PIECES

    def read(self, sentences: Sequence[Sequence[Word]]) -> list[Reading]:
        inputs = [self.encoder.encode(words) for words in sentences]
        return in_batches(self._read_batch, inputs, [len(x.ids) for x in inputs], _BATCH_PIECES)

    def label_chances(self, states: Floats) -> Floats:
        """The chance of each of `labels`, given that the word is wrong."""
        return softmax(self._head("label", states))

    def tag_chances(self, states: Floats) -> Floats:
        return softmax(self._head("tag", states))

    def fit(self, state: Floats, words: Sequence[str]) -> Floats:
        """How well each of `words` fits in place of the word whose state this is, as logits of its first piece."""
        hidden = self._head("guess", state[: len(state) // 2])
        hidden = 0.5 * hidden * (1 + np.array([math.erf(x / math.sqrt(2)) for x in hidden.tolist()], np.float32))
        hidden = (hidden - hidden.mean()) / np.sqrt(hidden.var() + 1e-5)
        hidden = hidden * self._heads["norm.weight"] + self._heads["norm.bias"]
        pieces = [self.encoder.pieces(word, True)[0] for word in words]
        return np.asarray(self._pieces[pieces].astype(np.float32) @ hidden + self._heads["pieces.bias"][pieces])
