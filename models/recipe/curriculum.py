"""Which sentences a network sees, in which order."""

import random
from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path

from emendo.models.recipe import corpus, pairs
from emendo.models.recipe.corpus import Example
from emendo.models.recipe.noise import Noise, mended
from emendo.words import split_words

MAX_WORDS = 90
_MENDED = 0.15  # the share of sentences that come half corrected
_SYNTHETIC_WORDS = 18  # one error each, so short sentences teach as much for less


class Stage(Enum):
    SYNTHETIC = auto()  # machine-made errors alone
    LEARNERS = auto()  # FCE and W&I
    FINAL = auto()  # W&I


class Curriculum:
    """An endless, seeded stream of batches for each stage. `boosts` are files of pairs for the middle one."""

    def __init__(
        self, data: Path, seed: int, batch_words: int, clean_share: float, boosts: Sequence[Path] = ()
    ) -> None:
        self._data, self._seed, self._batch_words, self._clean_share = data, seed, batch_words, clean_share
        self._boosted = [example for file in boosts for example in pairs.read_pairs(file)]
        self.wi, self.fce = corpus.write_and_improve(data), corpus.fce(data)
        self._prose = corpus.prose(data)
        short = (sentence for sentence in corpus.prose(data, per_file=20_000) if sentence.count(" ") < _SYNTHETIC_WORDS)
        self._noise = Noise(short, corpus.misspellings(data))
        self._streams: dict[Stage, list[list[Example]]] = {stage: [] for stage in Stage}

    def batch(self, number: int, stage: Stage) -> list[Example]:
        stream = self._streams[stage]
        while number >= len(stream):
            stream += self._epoch(random.Random(f"{self._seed} {stage.name} {len(stream)}"), stage)
        rng = random.Random(f"{self._seed} {stage.name} batch {number}")
        return [self._varied(example, rng) for example in stream[number]]

    def _varied(self, example: Example, rng: random.Random) -> Example:
        """No sentence comes twice the same: some of its errors may be mended, and one may be added."""
        if rng.random() < _MENDED:
            example = mended(example, [i for i in range(len(example.edits)) if rng.random() < 0.5])
        return self._noise.spoil(example, rng)

    def _epoch(self, rng: random.Random, stage: Stage) -> list[list[Example]]:
        if stage is Stage.SYNTHETIC:
            examples = pairs.synthetic(self._data)
            examples += self._noise.sample(len(examples), rng)
        else:
            examples = self.wi if stage is Stage.FINAL else self.fce + self.wi + self._boosted
        examples = [e for e in examples if e.edits or rng.random() < self._clean_share]
        clean = rng.sample(self._prose, min(len(self._prose), int(len(examples) * self._clean_share / 5)))
        examples += self._noise.sample(len(examples) // 8, rng) + [Example(split_words(x)) for x in clean]
        return batches([e for e in examples if 1 < len(e.words) <= MAX_WORDS], self._batch_words, rng)


def batches(examples: Sequence[Example], batch_words: int, rng: random.Random) -> list[list[Example]]:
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
