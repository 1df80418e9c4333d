"""Correct sentences: the pipeline from words to named, judged edits."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from emendo.correction.assessor import Assessor
from emendo.correction.choice import PLAUSIBLE, choose
from emendo.correction.finding import Finding
from emendo.correction.guards import Guard
from emendo.correction.judge import calibrated, floor, is_surely_misspelled
from emendo.correction.namer import Namer
from emendo.correction.proposals import Proposals
from emendo.correction.rounds import composed, corrected, fluency
from emendo.errors import EmendoError, cause
from emendo.folders import weights_folder
from emendo.language import is_english
from emendo.model.networks import Networks
from emendo.parallel import in_parallel
from emendo.progress import Progress
from emendo.spelling.speller import Speller
from emendo.words import Edit, Word, split_words, texts

_BATCH = 5000  # characters for one worker: a few seconds, which is also how long a cancelled check may linger
_LENIENCE = 0.27  # a word that is surely misspelled is pointed out even where it is unclear what was meant
_WHOLE = 90  # a sentence up to this many words is read in one go
_CORE, _CONTEXT = 40, 10  # a longer one in windows; 60 words of 8 pieces still fit the tagger's 512


class _Sentence(NamedTuple):
    text: str  # as it was typed
    words: list[Word]  # as the rounds so far left it


@dataclass(frozen=True)
class _Window:
    sentence: _Sentence
    offset: int
    words: list[Word]
    core: range  # where, in the sentence, the edits that count begin


class _Round(NamedTuple):
    findings: list[Finding]
    fluency: float  # of the sentence before them


def read_weights(name: str) -> Any:
    path = weights_folder() / f"{name}.json"
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise EmendoError(f"cannot read {path}: {cause(error)}; install Emendo again") from error


def _length(window: _Window) -> int:
    return sum(len(word.text) + word.spaced for word in window.words)


def _batches(windows: Iterable[_Window], size: float) -> Iterator[list[_Window]]:
    batch: list[_Window] = []
    filled = 0
    for window in windows:
        batch.append(window)
        filled += _length(window)
        if filled >= size:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch


def _followed(sentence: str, earlier: list[Finding], later: list[Finding]) -> list[Finding]:
    """Two harmless edits can make a harmful one, so what the rounds come to is guarded too."""
    if not earlier:
        return later
    words = split_words(sentence)
    guard, both = Guard(words), composed(texts(words), earlier, later)
    return both if all(guard.allows(finding.edits[0]) for finding in both) else earlier


class Corrector:
    def __init__(self, networks: Networks) -> None:
        judges = read_weights("judge")
        self._tagger, self._workers = networks.tagger, networks.workers
        self._assessor = Assessor(networks, Speller(**read_weights("speller")), judges)
        self._offsets: dict[str, float] = judges["tags"]
        self._namer = Namer(networks.tagger.tags, **read_weights("namer"))

    def _windows(self, sentence: _Sentence) -> Iterator[_Window]:
        words = sentence.words
        if len(words) <= _WHOLE and self._tagger.can_read(words):
            yield _Window(sentence, 0, words, range(len(words)))
            return
        for core in range(0, len(words), _CORE):
            start = max(core - _CONTEXT, 0)
            part = [word for word in words[start : core + _CORE + _CONTEXT] if word.text]
            part[0] = part[0]._replace(spaced=True)
            yield _Window(sentence, start, [*part, words[-1]], range(core, core + _CORE))

    def _round(self, words: list[Word], parts: Iterable[tuple[_Window, Proposals]], least: float) -> _Round:
        guard, plain = Guard(words), texts(words)
        judged: dict[Edit, float] = {}
        tags, needed, wrong = {}, {}, []
        for window, found in parts:
            wrong.append(found.reading.wrong)
            for local, evidence in found.edits.items():
                edit = Edit(local.start + window.offset, local.end + window.offset, local.new)
                lowest = floor(found, local)
                if edit.start in window.core and max(evidence.confidence, lowest) >= PLAUSIBLE and guard.allows(edit):
                    chances = self._tagger.tag_chances(found.reading.states[local.start])
                    tags[edit] = self._namer.name(plain, edit, chances)
                    judged[edit] = max(calibrated(evidence.confidence, self._offsets.get(tags[edit], 0.0)), lowest)
                    needed[edit] = least - _LENIENCE * is_surely_misspelled(found, local)
        findings = [
            Finding((choice.edit, *choice.others), tags[choice.lead] if choice.lead else "WO", choice.confidence)
            for choice in choose(plain, judged, needed.__getitem__)
            if guard.allows(choice.edit)
        ]
        return _Round(findings, fluency(np.concatenate(wrong)))

    def _assess(self, batch: list[_Window]) -> list[tuple[_Window, Proposals]]:
        return list(zip(batch, self._assessor.assess([window.words for window in batch]), strict=True))

    def _assessed(
        self, sentences: Iterable[_Sentence], total: int, progress: Progress
    ) -> Iterator[tuple[_Window, Proposals]]:
        """Each window with its proposals, in order. Only a few batches are in memory at a time."""
        windows = (window for sentence in sentences for window in self._windows(sentence))
        size = total / self._workers / math.ceil(max(total, 1) / self._workers / _BATCH)  # as many for each worker
        done = 0
        progress("Checking", done, total)
        with closing(in_parallel(self._assess, _batches(windows, size), self._workers)) as results:
            for batch in results:
                yield from batch
                done += sum(_length(window) for window, _ in batch)
                progress("Checking", min(done, total), total)

    def _pass(self, sentences: Iterable[_Sentence], total: int, least: float, progress: Progress) -> dict[str, _Round]:
        assessed = groupby(self._assessed(sentences, total, progress), key=lambda part: part[0].sentence)
        return {sentence.text: self._round(sentence.words, parts, least) for sentence, parts in assessed}

    def correct(
        self, sentences: Sequence[str], least: float, rounds: int, progress: Progress
    ) -> dict[str, list[Finding]]:
        """What is wrong in each of some distinct sentences, with a confidence of `least` or more.

        A sentence gets another of `rounds` as long as the one before made it more fluent.
        """
        results: dict[str, list[Finding]] = {sentence: [] for sentence in sentences}
        fluencies = dict.fromkeys(sorted(sentences, key=len), 0.0)  # of those that go on, before their last round
        for _ in range(rounds):
            if not fluencies:
                break
            split = (_Sentence(each, corrected(split_words(each), results[each])) for each in fluencies)
            english = (sentence for sentence in split if is_english(sentence.words))
            made = self._pass(english, sum(map(len, fluencies)), least, progress)
            fluencies = {
                each: new.fluency for each, new in made.items() if new.findings and new.fluency > fluencies[each]
            }
            for sentence in fluencies:
                results[sentence] = _followed(sentence, results[sentence], made[sentence].findings)
        return results
