"""Tell names and acronyms, which stay as they are, from ordinary words that happen to have a capital."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from emendo.inflection import lemmas
from emendo.spelling.candidates import commonness
from emendo.spelling.dictionary import is_word
from emendo.spelling.speller import is_misspelled
from emendo.words import Word

_LANGUAGE_OR_DATE = re.compile(r"(ish|ese|[ie]an|can|day|uary|ber)s?$")
_FUNCTION_WORD = 21  # the commonness of "the", "in", "will" and their like


def _stem(word: str) -> str:
    return word.lower().replace("'", "").removesuffix("s")


def _respells(word: str, new: str, opens: bool) -> bool:
    """Whether `word` is more likely a slip for the ordinary word `new` than a name that no dictionary has."""
    ordinary = all(map(is_word, new.lower().split())) or bool(_LANGUAGE_OR_DATE.search(new))
    distance = OSA.distance(word.lower(), new.lower())
    if opens:
        return ordinary and commonness(new) > 14 and distance <= (len(word) + 1) // 4
    return ordinary and commonness(new) > 16 and distance == 1 and len(word) > 5


def harms_name(words: Sequence[Word], at: int, new: Sequence[str]) -> bool:
    """Whether word `at` is a name or acronym that the words `new` do not keep."""
    word = words[at].text
    if word in new or word.islower() or not word[0].isalpha() or word.split("'")[0] == "I":
        return False
    opens = at == 0 or not (words[at - 1].text[-1].isalnum() or words[at - 1].text in ",;(-")
    if len(word) == 1:
        return not opens
    if not word[1:].islower():
        return f"{word}'s" not in new
    if any(_stem(other) == _stem(word) and (other[0].isupper() or is_word(other)) for other in new):
        return False
    if is_misspelled(word):
        opens = opens and not words[at + 1].text.istitle()
        return not any(_respells(word, other, opens) for other in (*new, " ".join(new)) if other)
    if not is_word(word.lower()):
        return True
    joined_or_inflected = word.lower() in "".join(new).lower() or any(
        lemmas(x.lower()) & lemmas(word.lower()) for x in new
    )
    return not (opens or joined_or_inflected or commonness(word) > _FUNCTION_WORD)
