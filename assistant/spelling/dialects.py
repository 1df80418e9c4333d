"""A word as one country spells it."""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import combinations

from emendo.spelling.dictionary import british_words, frequencies, is_american, is_word
from emendo.spelling.variants import (
    CANADA_AS_AMERICA,
    CANADA_HAS_BOTH,
    IRREGULAR,
    LOOKS_BRITISH,
    RULES,
    respelled,
    skeleton,
)

_FRENCH = frozenset({"femme", "femmes", "livre", "livres"})  # not British for "fem" and "liver"


@cache
def _british_by_skeleton() -> dict[str, list[str]]:
    found = defaultdict(list)
    for word in sorted(british_words()):
        if LOOKS_BRITISH.search(word) and word.islower() and (bare := respelled(word, RULES)) != word:
            found[bare].append(word)
    return found


def _american(word: str) -> str:
    """The small American dictionary lacks many rare words, so a rare one is not taken for British."""
    if is_american(word) or word not in british_words() or word not in frequencies():
        return word
    rules = [name for name in RULES if respelled(word, [name]) != word]
    forms = (respelled(word, some) for count in range(len(rules), 0, -1) for some in combinations(rules, count))
    return next(filter(is_american, forms), word)


def _british(word: str) -> str:
    """With -ise. A word that Britain accepts stays as it is, but for -ize."""
    forms = _british_by_skeleton().get(skeleton(word), [])
    if word in british_words():
        forms = [x for x in forms if len(x) > 6 and respelled(x, ["ise"]) == word and not is_american(x)]
    elif not is_american(word):
        return word
    return max(forms, key=lambda form: ("is" in form[3:], -len(form)), default=word)


@lru_cache(maxsize=20_000)
def spelled_in(dialect: str, word: str) -> str:
    """A lower-case word in "american", "british", "canadian" or "australian" spelling."""
    if word in _FRENCH or (word.endswith("yzes") and dialect == "canadian"):  # "analyses" is a noun there
        return word
    if word in IRREGULAR:
        british, american, canadian = IRREGULAR[word]
        wanted = {"american": american, "canadian": canadian}.get(dialect, british)
        has_own_meaning = word in british_words() if wanted == british else word == "mum"  # "tire", "check"
        return word if has_own_meaning else wanted
    if dialect == "american":
        return _american(word)
    british = _british(word)
    if dialect == "canadian" and _american(british) != british:
        canadian = respelled(british, CANADA_AS_AMERICA)
        return canadian if is_word(canadian) and respelled(british, CANADA_HAS_BOTH) == british else word
    if dialect == "australian":
        return british
    if "iz" in word and (oxford := respelled(british, ["ise"])) in british_words():  # Britain accepts -ize too
        return oxford
    return british
