"""Name a learned rewrite's edit by what it changes."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from emendo.correction.corrector import read_weights
from emendo.correction.namer import Namer
from emendo.words import Edit

_STOPS = frozenset(".!?")
_PRONOUNS = frozenset("he she it they him her them his its their".split())
_BE = frozenset("is are was were".split())
_JOINS = {
    "RELATIVE": frozenset("which who whom whose where that".split()),
    "CONNECTIVE": frozenset(
        "after although as because before if once since so though thus unless until when whereas while".split()
    ),
    "COORDINATION": frozenset("and but or yet ;".split()),
}
_CONTRACTED = re.compile(r"\w+(?:n'?t|'(?:s|d|ll|m|re|ve))|im|ive|youre|theyre|thats|whats")


def _fusion(old: set[str], new: set[str]) -> str:
    if _STOPS.isdisjoint(old - new):
        return "ANAPHORA" if _PRONOUNS & (old ^ new) else "FUSE"
    if kind := next((kind for kind, words in _JOINS.items() if words & (new - old)), None):
        return kind
    if any(word.endswith("ing") for word in new - old):
        return "PARTICIPLE"
    return "APPOSITION" if _BE & (old - new) else "FUSE"


def _formality(old: Sequence[str], new: Sequence[str]) -> str:
    if "".join(old) == "".join(new):
        return "ORTH"
    if not any(word[0].isalnum() for word in {*old} ^ {*new}):
        return "PUNCT"
    words = [word for word in old if word not in new and word[0].isalnum()]
    if words and len(new) <= len(old) + len(words) and all(_CONTRACTED.fullmatch(x) and x[:2] != "wa" for x in words):
        return "CONTR"
    return "WORDING" if set(new) - set(old) else "DELETION"


@cache
def _namer() -> tuple[Namer, int]:
    weights = read_weights("namer")
    tags = sorted({tag for scores in weights["weights"].values() for tag in scores})
    return Namer(tags, weights["weights"], 0.0), len(tags)


def kind_of(mode: str, words: Sequence[str], edit: Edit) -> str:
    old, new = ([word.lower() for word in side] for side in (words[edit.start : edit.end], edit.new))
    if mode == "postedit":
        namer, tags = _namer()
        return namer.name(words, edit, np.ones(tags, np.float32))
    if mode == "fuse":
        return _fusion(set(old), set(new))
    if mode == "formal":
        return _formality(old, new)
    if mode == "split" or (edit.end < len(words) and not _STOPS.isdisjoint(set(new) - set(old))):
        return "SPLIT"
    return "DELETION" if set(new) < set(old) else "SUBSTITUTION"
