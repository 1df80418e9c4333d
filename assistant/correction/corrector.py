"""Correct sentences: the pipeline from words to named, judged edits."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

from emendo.correction.choice import PLAUSIBLE, choose
from emendo.correction.finding import Finding
from emendo.correction.guards import Guard
from emendo.correction.judge import Judge, describe, floor
from emendo.correction.namer import Namer
from emendo.correction.proposals import Proposals, Proposer
from emendo.errors import EmendoError, cause
from emendo.folders import weights_folder
from emendo.language import is_english
from emendo.model.networks import Networks
from emendo.progress import Progress
from emendo.spelling.speller import Speller
from emendo.words import Edit, Word, split_words, texts

_BATCH = 96  # sentences or windows
_WHOLE, _WHOLE_PIECES = 90, 400  # a sentence up to this many words, and pieces, is read in one go
_CORE, _CONTEXT = 40, 10  # a longer one in windows; 60 words of 8 pieces still fit the tagger's 512


@dataclass(frozen=True)
class _Window:
    sentence: str
    offset: int
    words: list[Word]
    core: range  # where, in the sentence, the edits that count begin


def read_weights(name: str) -> Any:
    path = weights_folder() / f"{name}.json"
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise EmendoError(f"cannot read {path}: {cause(error)}; install Emendo again") from error


class Corrector:
    def __init__(self, networks: Networks) -> None:
        self._tagger = networks.tagger
        self._proposer = Proposer(networks.tagger, Speller(**read_weights("speller")), networks.writer)
        self._judge = Judge(read_weights("judge")["full" if networks.writer else "light"])
        self._namer = Namer(networks.tagger.tags, **read_weights("namer"))

    def _windows(self, sentence: str, words: list[Word]) -> Iterator[_Window]:
        if len(words) <= _WHOLE and len(self._tagger.encoder.encode(words).ids) <= _WHOLE_PIECES:
            yield _Window(sentence, 0, words, range(len(words)))
            return
        for core in range(0, len(words), _CORE):
            start = max(core - _CONTEXT, 0)
            part = [word for word in words[start : core + _CORE + _CONTEXT] if word.text]
            part[0] = part[0]._replace(spaced=True)
            yield _Window(sentence, start, [*part, words[-1]], range(core, core + _CORE))

    def _findings(self, words: list[Word], parts: Iterable[tuple[_Window, Proposals]], least: float) -> list[Finding]:
        guard, plain = Guard(words), texts(words)
        judged: dict[Edit, float] = {}
        tags = {}
        for window, found in parts:
            edits = [edit for edit in found.edits if edit.start + window.offset in window.core]
            confidences = self._judge.confidences([describe(found, edit) for edit in edits]).tolist()
            for local, judges in zip(edits, confidences, strict=True):
                confidence = max(judges, floor(found, local))
                edit = Edit(local.start + window.offset, local.end + window.offset, local.new)
                if confidence >= PLAUSIBLE and guard.allows(edit):
                    judged[edit] = confidence
                    tags[edit] = self._tagger.tag_chances(found.reading.states[local.start])
        return [
            Finding(
                (choice.edit, *choice.others),
                self._namer.name(plain, choice.lead, tags[choice.lead]) if choice.lead else "WO",
                choice.confidence,
            )
            for choice in choose(plain, judged, least)
            if guard.allows(choice.edit)
        ]

    def _proposed(self, sentences: Sequence[str], progress: Progress) -> Iterator[tuple[_Window, Proposals]]:
        """Each window with its proposals, in order. Only one batch is in memory at a time."""
        windows = (
            window
            for sentence in sentences
            if is_english(words := split_words(sentence))
            for window in self._windows(sentence, words)
        )
        done, total = 0, sum(map(len, sentences))
        while batch := list(islice(windows, _BATCH)):
            progress("Checking", min(done, total), total)
            yield from zip(batch, self._proposer.propose([window.words for window in batch]), strict=True)
            done += sum(len(word.text) + word.spaced for window in batch for word in window.words)

    def correct(self, sentences: Sequence[str], least: float, progress: Progress) -> dict[str, list[Finding]]:
        """What is wrong in each of some distinct sentences, with a confidence of `least` or more."""
        results: dict[str, list[Finding]] = {sentence: [] for sentence in sentences}
        proposed = self._proposed(sorted(sentences, key=len), progress)
        for sentence, parts in groupby(proposed, key=lambda part: part[0].sentence):
            results[sentence] = self._findings(split_words(sentence), parts, least)
        return results
