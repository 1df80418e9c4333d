"""Give an edit its ERRANT tag, from what it changes and from the tagger's view of the place."""

from collections.abc import Mapping, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein

from emendo.inflection import FORMS, inflect, lemmas
from emendo.model.tagger import Floats
from emendo.spelling.candidates import commonness
from emendo.spelling.dictionary import is_word
from emendo.words import Edit


def _word_class(word: str) -> str:
    kinds = "+".join(sorted({kind for _, kind in lemmas(word)}))
    return word if commonness(word) > 20 or not word.isalpha() else "ly" if word.endswith("ly") else kinds or "?"


def _one_for_one(old: str, new: str, before: str, after: str) -> list[str]:
    similarity = f"similar {round(4 * Levenshtein.normalized_similarity(old, new))} {is_word(old)}"
    shared = "+".join(sorted(kind for _, kind in lemmas(old) & lemmas(new)))
    forms = "+".join(form for form in FORMS if inflect(old, form) == new)
    back = "+".join(form for form in FORMS if inflect(new, form) == old)
    stem = next((i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))
    return [
        similarity,
        f"known {is_word(old)} {old.isalpha()}",
        f"lemma {shared}",
        f"forms {back}>{forms}",
        f"forms {back}>{forms} after {_word_class(before)}" if shared else "unrelated",
        f"forms {back}>{forms} before {_word_class(after)}" if shared else "unrelated",
        f"ending {old[stem:]}>{new[stem:]} {is_word(old)}" if stem > 2 else "new stem",
        f"stem {min(stem, 5)} {is_word(old)} {bool(shared)}",
        "apostrophes " + ">".join("".join(word.partition("'")[1:]) for word in (old, new)),
    ]


def features(words: Sequence[str], edit: Edit) -> list[str]:
    old, new = [word.lower() for word in words[edit.start : edit.end]], [word.lower() for word in edit.new]
    if "".join(old) == "".join(new):
        return ["case or spacing"]
    if sorted(old) == sorted(new):
        return ["reordered"]
    if old and new and old[-1] == new[-1]:  # as in ERRANT, ", since" to ". Since" is named for its punctuation
        old, new = old[:-1], new[:-1]
    before = words[edit.start - 1].lower() if edit.start else "^"
    after = words[edit.end].lower() if edit.end < len(words) else "$"
    shape = f"{min(len(old), 3)}>{min(len(new), 3)}"
    classes = [" ".join(map(_word_class, side)) for side in (old, new)]
    found = [shape, f"{classes[0]} > {classes[1]}", f"from {classes[0]}", f"to {classes[1]}"]
    found += [f"has {_word_class(word)}" for word in sorted({*old, *new})]
    found.append(f"letters {any(word[0].isalpha() for word in old + new)} {all(w[0].isalpha() for w in old + new)}")
    if len(old) == len(new) == 1:
        return found + _one_for_one(old[0], new[0], before, after)
    if old and new:
        return [*found, f"last lemma {'+'.join(sorted(kind for _, kind in lemmas(old[-1]) & lemmas(new[-1])))}"]
    return [*found, f"alone {classes[0]}{classes[1]} before {_word_class(after)}"]


class Namer:
    def __init__(self, tags: Sequence[str], weights: Mapping[str, Mapping[str, float]], context: float) -> None:
        self._tags, self._weights, self._context = tags, weights, context

    def name(self, words: Sequence[str], edit: Edit, chances: Floats) -> str:
        """`chances` is the tagger's, for each tag, at the edit's first word."""
        scores = dict(zip(self._tags, (self._context * np.log(chances + 1e-3)).tolist(), strict=True))
        for feature in ("", *features(words, edit)):
            for tag, weight in self._weights.get(feature, {}).items():
                scores[tag] += weight
        return max(scores, key=scores.__getitem__)
