"""The writer at run time. It writes only the doubtful spans, and nothing else of its output is used."""

import math
import threading
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import ctranslate2
from tokenizers import Tokenizer

from emendo.model.batching import Threads, in_batches
from emendo.model.inputs import SEPARATOR, writer_source
from emendo.words import Word, split_words, texts

BATCH_PIECES = 1024
_MAX_INPUT, _MAX_OUTPUT = 400, 96


class Written(NamedTuple):
    span: range
    words: tuple[str, ...]
    chance: float


class Writer:
    def __init__(self, folder: Path, device: str, threads: Threads) -> None:
        # T5 overflows in float16.
        self._network = ctranslate2.Translator(
            str(folder), device, compute_type="int8_float32", inter_threads=threads.batches, intra_threads=threads.each
        )
        self._tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text(encoding="utf-8"))

    def _write_batch(self, jobs: list[tuple[list[str], Sequence[range]]]) -> list[list[Written]]:
        written: list[list[Written]] = [[] for _ in jobs]
        steps: list[list[Any]] = [[] for _ in jobs]
        # `take` must not hold `self`: the network's own thread lets go of it, and aborts if that frees the network.
        tokenizer = self._tokenizer

        def take(step: Any) -> bool:
            """Gather a span's tokens up to its bar. True stops the sentence: its last span is written."""
            done, spans, pending = written[step.batch_id], jobs[step.batch_id][1], steps[step.batch_id]
            pending.append((step.token_id, step.log_prob))
            if SEPARATOR in step.token and len(done) < len(spans):
                text = tokenizer.decode([token for token, _ in pending[:-1]], skip_special_tokens=False)
                chance = math.exp(sum(log for _, log in pending))
                if not math.isfinite(chance):
                    return True
                done.append(Written(spans[len(done)], texts(split_words(text)), chance))
                pending.clear()
            return len(done) == len(spans)

        sources = [tokens for tokens, _ in jobs]
        self._network.translate_batch(
            sources, beam_size=1, max_decoding_length=_MAX_OUTPUT, return_scores=True, callback=take
        )
        # The network's thread lets go of `take` a moment later, and aborts the process if Python is ending by then.
        released = threading.Event()
        weakref.finalize(take, released.set)
        del take
        released.wait(1)
        # Too few bars mean that the writer lost its place. "<" is only ever part of <unk> or a sentinel.
        return [
            [span for span in done if "<" not in span.words] if len(done) == len(spans) else []
            for done, (_, spans) in zip(written, jobs, strict=True)
        ]

    def write(self, sentences: Sequence[Sequence[Word]], spans: Sequence[Sequence[range]]) -> list[list[Written]]:
        """What the writer puts in each sentence's spans; nothing for a sentence whose output cannot be trusted."""
        jobs = {}
        for i, (words, doubtful) in enumerate(zip(sentences, spans, strict=True)):
            tokens = self._tokenizer.encode(writer_source(words, doubtful)).tokens if doubtful else []
            if 0 < len(tokens) <= _MAX_INPUT:
                jobs[i] = (tokens, doubtful)
        lengths = [len(tokens) for tokens, _ in jobs.values()]
        results = dict(
            zip(jobs, in_batches(self._write_batch, list(jobs.values()), lengths, BATCH_PIECES), strict=True)
        )
        return [results.get(i, []) for i in range(len(sentences))]
