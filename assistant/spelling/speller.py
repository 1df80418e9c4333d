"""Rank the dictionaries' candidates for a misspelling: by the slip that each implies, and by how each fits."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from emendo.model.tagger import Floats, softmax
from emendo.spelling.candidates import candidates, features
from emendo.spelling.dictionary import is_word
from emendo.words import capitalized

MAX_LENGTH = 30


def is_misspelled(word: str) -> bool:
    """Whether `word` is an ordinary word, in form, that no dictionary has. Acronyms and camelCase never are."""
    plain = word.isascii() and word.replace("'", "").isalpha() and word[1:].islower() and len(word) <= MAX_LENGTH
    return plain and not (is_word(word) or is_word(word.removesuffix("'s")))


class Speller:
    def __init__(self, slips: Mapping[str, float], slip_weight: float, fit_weight: float) -> None:
        self._slips, self._slip_weight, self._fit_weight = slips, slip_weight, fit_weight
        self.scored = lru_cache(maxsize=2_000)(self._scored)

    def _scored(self, word: str) -> dict[str, float]:
        """Each candidate for `word`, cased as it would be written, with its score out of context."""
        return {
            capitalized(candidate) if word[0].isupper() else candidate: sum(
                self._slips.get(name, 0.0) * value for name, value in features(word.lower(), candidate).items()
            )
            for candidate in candidates(word.lower())
        }

    def rank(self, word: str, fit: Callable[[Sequence[str]], Floats]) -> list[tuple[str, float, float]]:
        """(candidate, its chance among them, its score out of context), the best first."""
        scored = self.scored(word)
        if not scored:
            return []
        fits = fit([candidate.split()[0] for candidate in scored])
        chances = softmax(self._slip_weight * np.array(list(scored.values()), np.float32) + self._fit_weight * fits)
        return sorted(zip(scored, chances.tolist(), scored.values(), strict=True), key=lambda row: -row[1])
