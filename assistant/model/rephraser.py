"""The rewriter's network at run time. It writes whole sentences."""

import math
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import ctranslate2
from tokenizers import Tokenizer

from emendo.model.batching import Threads

_BATCH_PIECES = 768
_MAX_INPUT = 200
_END = "</s>"


class Draft(NamedTuple):
    text: str
    chance: float  # of an average piece


class Rephraser:
    def __init__(self, folder: Path, device: str, threads: Threads) -> None:
        self._network = ctranslate2.Translator(
            str(folder), device, compute_type="int8_float32", inter_threads=threads.batches, intra_threads=threads.each
        )
        self._tokenizer = tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text(encoding="utf-8"))
        self._survives = lru_cache(10_000)(lambda word: tokenizer.decode(tokenizer.encode(word).ids) == word)

    def legible(self, word: str) -> str:
        """The word, or something in its place if the network could not write it back: its vocabulary is small."""
        bare = unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode()
        fallback = "Q" if word[:1].isalnum() else "*"
        return next((x for x in (word, bare * bare.isalnum()) if x and self._survives(x)), fallback * bool(word))

    def _pieces(self, text: str) -> list[str]:
        return list(self._tokenizer.encode(text).tokens)

    def drafts(self, sources: Sequence[str], count: int) -> list[list[Draft]]:
        """At most `count` for each source, the best first; none for one that is too long."""
        jobs = {i: pieces for i, pieces in enumerate(map(self._pieces, sources)) if len(pieces) <= _MAX_INPUT}
        results = self._network.translate_batch(
            list(jobs.values()),
            beam_size=count,
            num_hypotheses=count,
            max_batch_size=_BATCH_PIECES // count,
            batch_type="tokens",
            max_decoding_length=20 + max(map(len, jobs.values()), default=0) * 5 // 4,
            return_scores=True,
            return_end_token=True,
        )
        found: list[list[Draft]] = [[] for _ in sources]
        for i, result in zip(jobs, results, strict=True):
            for pieces, score in zip(result.hypotheses, result.scores, strict=True):
                text = "".join(pieces[:-1]).replace("▁", " ").strip()
                if pieces[-1:] == [_END] and text and "<" not in text and math.isfinite(score):
                    found[i].append(Draft(text, math.exp(score)))
        return found

    def likelihoods(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each source and text, the log of the chance that the network would write that text."""
        results = self._network.score_batch(
            [self._pieces(source) for source, _ in pairs],
            [self._pieces(text)[:-1] for _, text in pairs],
            max_batch_size=_BATCH_PIECES,
            batch_type="tokens",
        )
        return [sum(result.log_probs) for result in results]
