"""Find the words that one document spells in two ways."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence

from emendo.progress import Progress, silent, watched
from emendo.spelling.dictionary import are_variants, british_words
from emendo.spelling.variants import skeleton

# A capital is taken for a name's, as in "Labor Day", unless it opens the sentence and no other follows.
ORDINARY_WORD = re.compile(r"(?<![\w@#/\\.])(?:[a-z]{4,}|^[A-Z][a-z]{3,}(?! [A-Z]))(?![\w@/\\(]|\.\w)")


def _are_one_word(one: str, other: str) -> bool:
    """Britain has both "licence" and "license" for two things, and America both "analyses" and "analyzes"."""
    if not are_variants(one, other) or one.endswith(("yses", "yzes")):
        return False
    return one.replace("iz", "is") == other.replace("iz", "is") or not {one, other} <= british_words()


def ordinary_words(sentence: str) -> tuple[str, ...]:
    return tuple(sys.intern(word.lower()) for word in ORDINARY_WORD.findall(sentence))


def rival_spellings(
    sentences: Sequence[Sequence[str]], progress: Progress = silent
) -> list[tuple[tuple[str, str], ...]]:
    """For each sentence's ordinary words, (one of them, the spelling that the document uses more often, or first)."""
    counts: Counter[str] = Counter()
    for words in watched(sentences, progress, "Reading", 1, 1):
        counts.update(words)
    families = defaultdict(list)
    for word in watched(counts, progress, "Reading", 1, 1):
        families[skeleton(word)].append(word)
    mixes = (sorted(family, key=lambda word: -counts[word]) for family in families.values() if len(family) > 1)
    usual = {word: first for first, *others in mixes for word in others if _are_one_word(word, first)}
    return [
        () if usual.keys().isdisjoint(words) else tuple({x: usual[x] for x in words if x in usual}.items())
        for words in watched(sentences, progress, "Reading", 1, 1)
    ]
