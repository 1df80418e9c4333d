"""What no rewrite may change or invent: names, numbers and negations."""

import re
from collections.abc import Sequence
from itertools import pairwise

from emendo.correction.guards import NUMBERS
from emendo.spelling.candidates import commonness
from emendo.spelling.dictionary import british_words, is_word

_NEGATION = re.compile(
    r"not|no|never|none|nothing|nobody|nowhere|neither|nor|cannot|without|\w+n't|nope|dunno|idk"
    r"|(?:ai|are|ca|could|did|do|does|had|has|have|is|should|was|were|wo|would)nt"
)
_SIGNS = frozenset("$£€¥%°±")
# Chat writes these in capitals or with a digit, but they are neither names nor numbers.
_CHAT = frozenset(
    "afaik asap brb btw fyi idk iirc imho imo lmao lmk lol ngl ok omg pls smh tbh thx wtf "
    "2day 2moro 2morrow 2nite b4 gr8 l8 l8r m8".split()
)
_SPELLED_OUT = frozenset(
    "monday tuesday wednesday thursday friday saturday sunday january february april august september october "
    "november december professor".split()
)
_OPENS = frozenset(".!?:\"'")
_COMMON, _FUNCTION_WORD = 18, 20  # the commonness of "although", and of "when"


def _stem(word: str) -> str:
    return re.sub(r"'(?:s|d|ll|m|re|ve)$", "", word.lower())


def _numbers(words: Sequence[str]) -> list[str]:
    """In the order of their first use."""
    stems = (stem for stem in map(_stem, words) if stem not in _CHAT)
    return list(dict.fromkeys(x for x in stems if x in NUMBERS or x in _SIGNS or any(map(str.isnumeric, x))))


def _negations(words: Sequence[str]) -> int:
    return sum(bool(_NEGATION.fullmatch(word.lower())) for word in words)


def _names(words: Sequence[str]) -> set[str]:
    """A sentence's first word counts if a dictionary has it as a name or not at all, or if a name follows it."""
    found = set()
    for before, word, after in zip([".", *words], words, [*words[1:], ""], strict=False):
        stem = _stem(word)
        if word.lower() == word or stem == "i" or stem in _CHAT or _NEGATION.fullmatch(stem):
            continue
        listed = stem.title() in british_words() and commonness(stem) < _FUNCTION_WORD
        if before not in _OPENS or listed or not is_word(stem) or (after.istitle() and commonness(stem) < _COMMON):
            found.add(stem)
    return found


def _unpaired(words: Sequence[str]) -> tuple[int, ...]:
    words = [word for before, word in pairwise(["", *words]) if before + word not in (":)", ":(", ";)")]
    return *(words.count(a) - words.count(b) for a, b in ("()", "[]", "{}")), words.count('"') % 2


def keeps_meaning(old: Sequence[str], new: Sequence[str]) -> bool:
    """A name or a number may be said more or less often, but none may come or go; nor may one bracket of a pair."""
    had, has = set(map(_stem, old)), set(map(_stem, new))
    short = {word for word in had - has if len(word) > 2}
    spelled_out = {(word, full) for word in short for full in _SPELLED_OUT & has if full.startswith(word)}
    return (
        _numbers(old) == _numbers(new)
        and _negations(old) == _negations(new)
        and _names(old) <= has | {word for word, _ in spelled_out}
        and _names(new) <= had | {full for _, full in spelled_out}
        and _unpaired(old) == _unpaired(new)
    )
