"""Which sentences a network sees, in which order."""

import random
from collections.abc import Sequence
from pathlib import Path

from emendo.models.recipe import corpus
from emendo.models.recipe.corpus import Example
from emendo.models.recipe.noise import Noise
from emendo.words import split_words

MAX_WORDS = 90
_SYNTHETIC_WORDS = 18  # one error each, so short sentences teach as much for less


class Curriculum:
    """Two endless, seeded streams of batches: FCE with W&I and synthetic errors first, then mostly W&I."""

    def __init__(self, data: Path, seed: int, batch_words: int, clean_share: float) -> None:
        self._seed, self._batch_words, self._clean_share = seed, batch_words, clean_share
        self.wi, self.fce = corpus.write_and_improve(data), corpus.fce(data)
        self._prose = corpus.prose(data)
        short = (sentence for sentence in corpus.prose(data, per_file=20_000) if sentence.count(" ") < _SYNTHETIC_WORDS)
        self._noise = Noise(short, corpus.misspellings(data))
        self._streams: dict[bool, list[list[Example]]] = {False: [], True: []}

    def batch(self, number: int, final: bool) -> list[Example]:
        stream = self._streams[final]
        while number >= len(stream):
            stream += self._epoch(random.Random(f"{self._seed} {final} {len(stream)}"), final)
        return stream[number]

    def _epoch(self, rng: random.Random, final: bool) -> list[list[Example]]:
        learners = self.wi if final else self.fce + self.wi
        examples = [e for e in learners if e.edits or rng.random() < self._clean_share]
        clean = rng.sample(self._prose, min(len(self._prose), int(len(examples) * self._clean_share / 5)))
        examples += self._noise.sample(len(examples) // 5, rng) + [Example(split_words(x)) for x in clean]
        return _batches([e for e in examples if 1 < len(e.words) <= MAX_WORDS], self._batch_words, rng)


def _batches(examples: Sequence[Example], batch_words: int, rng: random.Random) -> list[list[Example]]:
    """Shuffled batches of sentences of like length, so that little is padding."""

    def pieces(example: Example) -> float:
        return sum(1 + 0.3 * (len(w.text) > 9) + 0.3 * w.text.istitle() + ("'" in w.text) for w in example.words)

    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda e: pieces(e) + rng.random()):
        if batches[-1] and (len(batches[-1]) + 1) * len(example.words) > batch_words:
            batches.append([])
        batches[-1].append(example)
    rng.shuffle(batches)
    return batches
