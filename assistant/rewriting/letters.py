"""Tell what is said letter by letter (BBC) from what is said as a word (NASA)."""

from collections import Counter

from emendo.parallel import once
from emendo.spelling.dictionary import british_words, frequencies, is_american

_ENOUGH = 3  # words that must have a run of letters, for English to allow it


def _runs(word: str) -> list[str]:
    edged = f"^{word}$"
    return [edged[i : i + 3] for i in range(len(word))]


@once
def _english_runs() -> Counter[str]:
    return Counter(run for word in frequencies() if len(word) > 4 for run in _runs(word))


def _can_be_said(word: str) -> bool:
    return all(_english_runs()[run] >= _ENOUGH for run in _runs(word)) and _has_vowel(word)


def _has_vowel(word: str) -> bool:
    return not set(word).isdisjoint("aeiouy")


def is_spelled_out(word: str, shouted: bool = False) -> bool:
    """`shouted` says that the words round it are in capitals too, so that its own mean nothing."""
    lower = word.lower()
    if len(word) < 2:
        return False
    if not _has_vowel(lower):
        return word.isupper() or not (lower in ("mrs", "ms", "nth") or lower.endswith(("mm", "hh")))
    if not word.isupper():
        return len(word) <= 5 and 2 * sum(map(str.isupper, word)) > len(word)
    if len(word) <= 3:
        ordinary = is_american(lower) and lower in british_words()
        return not (ordinary and (shouted or (len(word) == 3 and frequencies().get(lower, 0) > 10**7)))
    return len(word) < 7 and not (is_american(lower) or lower.title() in british_words() or _can_be_said(lower))


def spelled(word: str) -> str:
    return " ".join(letter.upper() for letter in word if letter.isalpha())
