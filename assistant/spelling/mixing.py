"""Find the words that one document spells in two ways."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from emendo.spelling.dictionary import are_variants, british_words
from emendo.spelling.variants import skeleton

# A capital is taken for a name's, as in "Labor Day", unless it opens the sentence and no other follows.
ORDINARY_WORD = re.compile(r"(?<![\w@#/\\.])(?:[a-z]{4,}|^[A-Z][a-z]{3,}(?! [A-Z]))(?![\w@/\\(]|\.\w)")


def _are_one_word(one: str, other: str) -> bool:
    """Britain has both "licence" and "license" for two things, and America both "analyses" and "analyzes"."""
    if not are_variants(one, other) or one.endswith(("yses", "yzes")):
        return False
    return one.replace("iz", "is") == other.replace("iz", "is") or not {one, other} <= british_words()


def rival_spellings(sentences: Sequence[str]) -> list[tuple[tuple[str, str], ...]]:
    """For each sentence, (its word, the spelling that the document uses more often, or else first)."""
    counts = Counter(word.lower() for sentence in sentences for word in ORDINARY_WORD.findall(sentence))
    families = defaultdict(list)
    for word in counts:
        families[skeleton(word)].append(word)
    mixes = (sorted(family, key=lambda word: -counts[word]) for family in families.values() if len(family) > 1)
    usual = {word: first for first, *others in mixes for word in others if _are_one_word(word, first)}

    def rivals(sentence: str) -> tuple[tuple[str, str], ...]:
        lower = sentence.lower()
        if not any(word in lower for word in usual):
            return ()
        words = dict.fromkeys(map(str.lower, ORDINARY_WORD.findall(sentence)))
        return tuple((word, usual[word]) for word in words if word in usual)

    return list(map(rivals, sentences))
