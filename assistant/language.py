"""Tell English from other languages, which are left alone."""

from collections.abc import Sequence

from emendo.spelling.dictionary import is_word
from emendo.words import Word

_PLAINLY_ENGLISH = frozenset(
    "the and with that this have you your are very they their there she his from which what when about "
    "because would".split()
)
_OFTEN_ENGLISH = frozenset("my it of to we he be by is".split())  # other languages have each, but seldom two


def is_english(words: Sequence[Word]) -> bool:
    """Whether most of a sentence's words are English. Short words only lower the bar."""
    plain = [word.text for word in words if word.text.isalpha() and len(word.text) > 2]
    lower = [word for word in plain if not word[0].isupper()]
    counted = lower if len(lower) >= 3 else plain
    if len(counted) < 3:
        return any(word.text.isascii() and word.text[:1].isalpha() for word in words)
    short = _OFTEN_ENGLISH.intersection(word.text.lower() for word in words)
    needed = 0.5 if _PLAINLY_ENGLISH.isdisjoint(plain) and len(short) < 2 else 0.3
    return sum(map(is_word, counted)) > needed * len(counted)


def is_foreign(words: Sequence[Word]) -> bool:
    """Whether there is enough to show that a sentence is not English. Names and figures show nothing."""
    return sum(word.text.islower() and len(word.text) > 2 for word in words) >= 3 and not is_english(words)


def foreign_quotations(words: Sequence[Word]) -> set[int]:
    """The words of each quoted phrase in which two or more, and most, are in no dictionary."""
    marks = [i for i, word in enumerate(words) if word.text in ('"', "«", "»", "„")]
    found: set[int] = set()
    for start, end in zip(marks[::2], marks[1::2], strict=False):
        known = [is_word(word.text) for word in words[start:end] if word.text.isalpha() and len(word.text) > 2]
        if known.count(False) >= max(2, len(known) / 2):
            found.update(range(start, end + 1))
    return found
