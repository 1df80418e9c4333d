"""Whether "a" or "an" is right, where the next word's spelling leaves no doubt of its sound."""

import re
from collections.abc import Sequence

from emendo.spelling.candidates import commonness
from emendo.spelling.dictionary import is_word
from emendo.words import Edit, Word

_VOWEL = re.compile(r"(?!eu|ew|one|once|oui)[aeio]|un(?![ia])|u[bglmp][^aeiou]")
_CONSONANT = re.compile(r"[bcdfgjklmnpqrstvwyz][a-z]*[aeiouy]")
_FUNCTION_WORD = 20  # in "a and b" or "if a is", the "a" is a name


def article_by_sound(words: Sequence[Word], at: int) -> Edit | None:
    article = words[at].text
    if article not in ("a", "an") and not (at == 0 and article in ("A", "An")):
        return None
    word = words[at + 1].text
    if not (words[at].spaced and words[at + 1].spaced and word.islower() and len(word) > 2 and is_word(word)):
        return None
    if commonness(word) > _FUNCTION_WORD or not (_VOWEL if len(article) == 1 else _CONSONANT).match(word):
        return None
    return Edit(at, at + 1, (article + "n" if len(article) == 1 else article[0],))
