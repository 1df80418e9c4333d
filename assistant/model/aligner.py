"""The aligner at run time: both sentences through CTranslate2's encoder together, then NumPy heads."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import JaroWinkler
from rapidfuzz.process import cdist
from safetensors.numpy import load_file

from emendo.alignment.lattice import SPAN, Floats, Links, Scores, best_path, merged
from emendo.model.inputs import TaggerEncoder

LIKENESSES = 3 + SPAN * SPAN
_MAX_PIECES = 500
_BEGIN, _END = 0, 2


class PairInput(NamedTuple):
    """Training and checking share this, so they cannot drift apart."""

    ids: list[int]
    words: Floats  # for each word of both sentences, its share of each piece


def encode_pair(encoder: TaggerEncoder, source: Sequence[str], target: Sequence[str]) -> PairInput:
    ids, places = [_BEGIN], []
    for sentence, ending in ((source, [_END, _END]), (target, [_END])):
        for word in sentence:
            pieces = encoder.pieces(word, True)
            places.append(slice(len(ids), len(ids) + len(pieces)))
            ids += pieces
        ids += ending
    shares = np.zeros((len(places), len(ids)), np.float32)
    for row, place in zip(shares, places, strict=True):
        row[place] = 1 / (place.stop - place.start)
    return PairInput(ids, shares)


def span_words(words: int) -> NDArray[np.intp]:
    """By start and length less 1, the last word. A span that would run past the end is never on a path."""
    return np.asarray(np.minimum(np.arange(words)[:, None] + np.arange(SPAN), words - 1))


def span_shares(words: int) -> Floats:
    """By start and length less 1, each word's share of the span."""
    places = np.arange(words)
    inside = (places[:, None, None] <= places) & (places <= span_words(words)[..., None])
    return np.asarray(inside / inside.sum(-1, keepdims=True), np.float32)


def likeness(source: Sequence[str], target: Sequence[str]) -> Floats:
    """For each pair of spans, what shows without a model: the same letters, like letters, and their lengths."""
    spelled = [
        ["".join(words[i : i + 1 + a]).lower() for i in range(len(words)) for a in range(SPAN)]
        for words in (source, target)
    ]
    alike = cdist(*spelled, scorer=JaroWinkler.similarity).reshape(len(source), SPAN, len(target), SPAN, 1)
    lengths = np.abs(np.arange(SPAN)[:, None] - np.arange(SPAN)) + SPAN * np.minimum.outer(*[np.arange(SPAN)] * 2)
    shapes = np.broadcast_to(np.eye(SPAN * SPAN)[lengths][None, :, None], (*alike.shape[:4], SPAN * SPAN))
    return np.concatenate([alike == 1, alike > 0.85, alike, shapes], -1, dtype=np.float32)


class Aligner:
    def __init__(self, folder: Path) -> None:
        self._network = ctranslate2.Encoder(str(folder), "cpu", compute_type="int8_float32", intra_threads=1)
        self._heads = load_file(folder / "heads.safetensors")
        self._encoder = TaggerEncoder(folder / "tokenizer.json")

    def _head(self, name: str, x: Floats) -> Floats:
        rows = x.reshape(-1, x.shape[-1]) @ self._heads[f"{name}.weight"].T + self._heads[f"{name}.bias"]
        return np.asarray(rows.reshape(*x.shape[:-1], -1))

    def _spans(self, words: Floats) -> Floats:
        first, last, mean = np.split(self._head("span", words), 3, -1)
        spans = first[:, None] + last[span_words(len(words))] + span_shares(len(words)) @ mean
        return np.asarray(np.tanh(spans))

    def can_read(self, source: Sequence[str], target: Sequence[str]) -> bool:
        return sum(len(self._encoder.pieces(word, True)) for word in (*source, *target)) <= _MAX_PIECES

    def scores(self, source: Sequence[str], target: Sequence[str]) -> tuple[Scores, Scores]:
        """From source to target, and back."""
        pair = encode_pair(self._encoder, source, target)
        states = pair.words @ np.array(self._network.forward_batch([pair.ids]).last_hidden_state)[0]
        states = (states - self._heads["centre"]) / self._heads["spread"]
        sides, alike = np.split(states, [len(source)]), likeness(source, target)
        old, new = map(self._spans, sides)
        meanings = [span_shares(len(side)) @ side for side in sides]
        ours, theirs = (x / np.linalg.norm(x, axis=-1, keepdims=True) for x in meanings)
        rows, own = [], self._head("own", new)
        for i, spans in enumerate(old[:, :, None, None]):  # a word at a time, to hold memory down
            cosines = np.tensordot(ours[i], theirs, (1, 2))[..., None]
            hidden = self._head("pair", np.concatenate([np.abs(spans - new), spans * new, alike[i], cosines], -1))
            hidden = np.maximum(hidden + self._head("own", spans) + own, 0)
            rows.append(self._head("score", np.concatenate([hidden, alike[i], cosines], -1))[..., 0])
        pairs, jumps = np.stack(rows), self._heads["jumps"]
        alone = [self._head("alone", side[:, 0])[:, 0] for side in (old, new)]
        return Scores(pairs, alone[0], jumps), Scores(pairs.transpose(2, 3, 0, 1), alone[1], jumps)

    def both_ways(self, source: Sequence[str], target: Sequence[str]) -> tuple[Links, Links]:
        forward, backward = (best_path(scores)[1] for scores in self.scores(source, target))
        return forward, {(i, j) for j, i in backward}

    def align(self, source: Sequence[str], target: Sequence[str]) -> Links:
        return merged(*self.both_ways(source, target))
