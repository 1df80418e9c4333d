"""One confidence for an edit, from all the evidence: small networks fitted on sentences that the others never saw."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from rapidfuzz.distance import OSA

from emendo.correction.articles import article_by_sound
from emendo.correction.guards import are_akin
from emendo.correction.proposals import Proposals
from emendo.inflection import lemmas
from emendo.spelling.candidates import commonness
from emendo.spelling.speller import is_misspelled
from emendo.words import Edit, charged, texts

_ARTICLES = {"a", "an", "the"}
Inputs = Callable[[Proposals, Edit], list[float]]


def _logit(chance: float) -> float:
    return math.log((chance + 0.01) / (1.01 - chance)) / 2


def _kind(old: Sequence[str], new: Sequence[str]) -> list[float]:
    """What sort of edit this is."""
    before, after = [word.lower() for word in old], [word.lower() for word in new]
    changed = set(before) ^ set(after)
    single = len(old) == len(new) == 1
    unknown = single and is_misspelled(old[0])
    return [
        not old,
        not new,
        len(old) > 1,
        len(new) > 1,
        len(old) + len(new) > 4,
        changed == {","},
        bool(changed & {".", ";", ":", "?", "!"}),
        "-" in changed,
        bool(changed) and changed <= _ARTICLES,
        "".join(before) == "".join(after),
        before != after and sorted(before) == sorted(after),
        single and bool(lemmas(before[0]) & lemmas(after[0])),
        single and not unknown and min(commonness(old[0]), commonness(new[0])) < 20,
        any(map(is_misspelled, old)),
        unknown and old[0][0].isupper(),
        unknown and OSA.distance(before[0], after[0]) - 1,
        unknown and (commonness(new[0]) - 17) / 3,
    ]


def describe(found: Proposals, edit: Edit) -> list[float]:
    """The first judge's inputs."""
    evidence, wrong = found.edits[edit], found.reading.wrong
    span = charged(edit)
    first = float(wrong[edit.start])
    beside = [float(wrong[i]) for i in (span.start - 1, span.stop) if 0 <= i < len(wrong)]
    elsewhere = (float(wrong.sum()) - float(wrong[span.start : span.stop].sum())) / max(len(wrong) - len(span), 1)
    return [
        _logit(first),
        _logit(float(wrong[span.start : span.stop].min())),
        _logit(max(beside, default=0.0)),
        _logit(elsewhere),
        math.log(len(wrong)) - 3,
        edit.start == 0,
        edit.start == len(wrong) - 1,
        _logit(evidence.label),
        _logit(first * evidence.label),
        _logit(first * (evidence.label + evidence.misspelled * evidence.spelling)),
        evidence.rival,
        evidence.unsaid,
        evidence.misspelled,
        evidence.spelling,
        evidence.spelling > 0,
        evidence.slip / 5,
        evidence.written > 0,
        evidence.written,
        evidence.written * first,
        evidence.written * evidence.label,
        evidence.vetoed > 0,
        evidence.vetoed,
        evidence.contested > 0,
        evidence.contested,
        *_kind(texts(found.words[edit.start : edit.end]), edit.new),
    ]


def describe_tried(found: Proposals, edit: Edit) -> list[float]:
    """The second judge's."""
    trial = found.edits[edit].trial
    if trial is None:
        return [*describe(found, edit), *[0.0] * 6]
    doubts = _logit(trial.left) + 1.5, _logit(trial.beside) + 1.5, trial.left
    return [*describe(found, edit), 1.0, *doubts, trial.relief - 0.5, trial.mean_relief - 0.5]


def floor(found: Proposals, edit: Edit) -> float:
    """The least confidence that an edit gets. RoBERTa has met the commonest misspellings so often that it passes them.

    So a long word in no dictionary, one likely slip from a common word and from no other, counts whatever it says.
    So does "a" for "an", since the tagger sees no letters.
    """
    evidence, word = found.edits[edit], found.words[edit.start].text
    likely = evidence.spelling >= 0.85 and evidence.slip >= 3.5 and word.islower() and len(word) >= 6
    plain = likely and len(edit.new) == 1 and OSA.distance(word, edit.new[0]) == 1 and commonness(edit.new[0]) > 15
    return 0.75 if plain or edit == article_by_sound(found.words, edit.start) else 0.0


def is_surely_misspelled(found: Proposals, edit: Edit) -> bool:
    """Whether `edit` respells a word that the dictionaries lack and the tagger finds wrong."""
    word = found.words[edit.start].text
    respells = edit.end - edit.start == len(edit.new) == 1 and are_akin(word, edit.new[0])
    return bool(found.reading.wrong[edit.start] >= 0.85) and respells and is_misspelled(word)


def calibrated(confidence: float, offset: float) -> float:
    """`offset` is a tag's, in log odds."""
    return confidence / (confidence + (1 - confidence) * math.exp(-offset))


class Judge:
    """The mean logit of several one-layer networks, which is one wider network."""

    def __init__(self, weights: Mapping[str, list[list[float]] | list[float] | float], inputs: Inputs) -> None:
        self._weights = {name: np.array(value, np.float32) for name, value in weights.items()}
        self._inputs = inputs

    def judge(self, everything: Sequence[Proposals]) -> None:
        """Give each edit its confidence."""
        w = self._weights
        for found in everything:
            if found.edits:
                rows = np.array([self._inputs(found, edit) for edit in found.edits], np.float32)
                logits = rows @ w["direct"] + np.tanh(rows @ w["hidden"] + w["hidden_bias"]) @ w["out"] + w["bias"]
                for evidence, confidence in zip(found.edits.values(), 1 / (1 + np.exp(-logits)), strict=True):
                    evidence.confidence = float(confidence)
