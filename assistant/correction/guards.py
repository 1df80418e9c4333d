"""Edits that are never suggested, however sure the models are. Each rule is true of an edit that it forbids."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import OSA

from emendo.correction.names import harms_name
from emendo.inflection import lemmas
from emendo.language import foreign_quotations
from emendo.spelling.candidates import commonness
from emendo.spelling.dictionary import are_variants
from emendo.spelling.speller import is_misspelled
from emendo.words import Edit, Word, texts

# Brackets and quotation marks come in pairs, so an edit to one would be half an edit.
_EDITABLE = re.compile(r"[A-Za-z]+(?:'[A-Za-z]+)*|[.,;:!?'-]")
_TECHNICAL = re.compile(r"[@#/\\_=<>{}|~^*`&+]|\w\.[a-z]|\w\(|::|^--?\w|^\.\w")
NUMBERS = frozenset(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion "
    "first second third fourth fifth sixth seventh eighth ninth tenth half dozen twice".split()
)
_NEGATION = re.compile(r"not|no|never|none|nothing|nobody|nowhere|neither|nor|cannot|without|\w+n't")
_BINDING = frozenset({"shall", "may", "must", "or", "mustn't", "shan't"})
_STOPS = frozenset(",.;:!?")
_TITLE_WORDS = 5


def are_akin(old: str, new: str) -> bool:
    """Whether one word is another form or spelling of the other."""
    old, new = old.lower(), new.lower()
    return bool(lemmas(old) & lemmas(new)) or OSA.normalized_similarity(old, new) >= 0.6


def technical_words(words: Sequence[Word]) -> set[int]:
    """The words inside paths, file names, handles, options and code."""
    starts = [i for i, word in enumerate(words) if word.spaced or not word.text]
    return {
        i
        for start, end in pairwise(starts)
        if _TECHNICAL.search("".join(texts(words[start:end])))
        for i in range(start, end)
    }


class _Change(NamedTuple):
    old: Sequence[str]
    new: Sequence[str]
    removed: list[str]
    added: list[str]
    before: str  # the word on each side, or ""
    after: str

    @property
    def respaces(self) -> bool:
        """As from "some one" to "someone", or from "maybe" to "may be"."""
        return "".join(self.old).lower() == "".join(self.new).lower()


def _edits_what_is_not_prose(change: _Change) -> bool:
    return not all(map(_EDITABLE.fullmatch, (*change.old, *change.new)))


def _invents_a_word(change: _Change) -> bool:
    recased = {word.lower() for word in change.old}
    return any(is_misspelled(word) and not (word[0].isupper() and word.lower() in recased) for word in change.added)


def _changes_dialect(change: _Change) -> bool:
    return any(are_variants(gone, came) for gone in change.removed for came in change.added)


def _replaces_a_term(change: _Change) -> bool:
    """A long unknown word is taken for a technical term, unless it is near a word that people often use."""
    return any(
        not any(are_akin(word, new) and commonness(new) > 9 + 1.6 * OSA.distance(word, new) for new in change.new)
        for word in change.removed
        if len(word) > 8 and is_misspelled(word) and word.lower() != "".join(change.new).lower()
    )


def _meaning(words: Sequence[str]) -> tuple[list[str], int]:
    lower = [word.lower() for word in words]
    numbers = [stem for word in lower if (stem := word.removesuffix("s").removesuffix("ly")) in NUMBERS]
    return numbers, sum(bool(_NEGATION.fullmatch(word)) for word in lower)


def _changes_a_number_or_negation(change: _Change) -> bool:
    punctuation = not any(word.isalpha() for word in (*change.old, *change.new))
    if punctuation and change.before[-1:].isdigit() and change.after[:1].isdigit():
        return True
    respelled = any(map(is_misspelled, change.removed)) and _meaning(change.old) == ([], 0)  # "dont", "fourty"
    (numbers, negations), (new_numbers, new_negations) = _meaning(change.old), _meaning(change.new)
    return not respelled and (negations != new_negations or (numbers != new_numbers and not change.respaces))


def _changes_an_obligation_or_a_choice(change: _Change) -> bool:
    """The words shall, may, must and or neither come nor go, but for a change of spacing or spelling."""
    removed, added = (Counter(map(str.lower, words)) for words in (change.old, change.new))
    changed = set(removed - added) | set(added - removed)
    respelled = any(map(is_misspelled, change.removed)) and _BINDING.isdisjoint(removed)
    return not (changed.isdisjoint(_BINDING) or change.respaces or respelled)


def _stutters(change: _Change) -> bool:
    around = [word.lower() for word in (change.before, *change.new, change.after)]
    return any(a == b or {a, b} <= _STOPS for a, b in pairwise(around))


_RULES = (
    _edits_what_is_not_prose,
    _stutters,
    _invents_a_word,
    _changes_dialect,
    _replaces_a_term,
    _changes_a_number_or_negation,
    _changes_an_obligation_or_a_choice,
)


class Guard:
    def __init__(self, words: Sequence[Word]) -> None:
        self._words, self._texts = words, texts(words)
        self._technical = technical_words(words) | foreign_quotations(words)

    def _touches_code(self, edit: Edit) -> bool:
        inside = not self._words[edit.start].spaced and {edit.start - 1, edit.start} <= self._technical
        return inside or not self._technical.isdisjoint(range(edit.start, edit.end))

    def _ends_a_title(self, edit: Edit) -> bool:
        """A few words with no stop are a title or a signature, and an emoji or a mark ends a line well enough."""
        return edit.start == len(self._texts) and (edit.start <= _TITLE_WORDS or not self._texts[-1][-1].isalnum())

    def allows(self, edit: Edit) -> bool:
        old = self._texts[edit.start : edit.end]
        removed, added = list(Counter(old) - Counter(edit.new)), list(Counter(edit.new) - Counter(old))
        before = self._texts[edit.start - 1] if edit.start else ""
        change = _Change(old, edit.new, removed, added, before, self._words[edit.end].text)
        return not (
            self._touches_code(edit)
            or self._ends_a_title(edit)
            or any(rule(change) for rule in _RULES)
            or any(harms_name(self._words, at, edit.new) for at in range(edit.start, edit.end))
        )
