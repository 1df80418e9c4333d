"""Gather the edits that the tagger, the speller and the writer propose, with each one's evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import partial
from typing import NamedTuple

from emendo.correction.articles import article_by_sound
from emendo.correction.guards import Guard, are_akin
from emendo.model.labels import OTHER, SPELL, apply_label
from emendo.model.tagger import Reading, Tagger
from emendo.model.writer import Writer, Written
from emendo.spelling.speller import Speller, is_misspelled
from emendo.words import Edit, Word, charged, narrowed, texts

DOUBTED = 0.12  # the tagger's labels are read for words this likely to be wrong
_LEAST = 0.04  # a proposal less likely than this is not worth judging


class View(NamedTuple):
    """What the tagger would do at a word, given that it is wrong."""

    edits: dict[Edit, float]
    unsaid: float
    misspelled: float


class Trial(NamedTuple):
    """The tagger's doubts once an edit is made."""

    left: float  # of the new words
    beside: float  # of their neighbours
    relief: float  # how much less it doubts the words near the edit
    mean_relief: float  # and the whole sentence, for each edit tried


@dataclass
class Evidence:
    label: float = 0.0  # the tagger's chance for this edit, given that its first word is wrong
    rival: float = 0.0  # for its best other edit there
    unsaid: float = 0.0  # for an edit that it has no label for
    misspelled: float = 0.0  # for a misspelling
    spelling: float = 0.0  # the speller's chance
    slip: float = 0.0  # the speller's score out of context
    written: float = 0.0  # the writer's chance, if it wrote this edit
    vetoed: float = 0.0  # if it wrote the words back unchanged
    contested: float = 0.0  # if it wrote something else
    trial: Trial | None = None
    confidence: float = 0.0  # from all of the above, as last judged


@dataclass
class Proposals:
    words: Sequence[Word]
    reading: Reading
    edits: dict[Edit, Evidence] = field(default_factory=dict)
    views: dict[int, View] = field(default_factory=dict)

    @property
    def unsaid(self) -> float:
        """How many errors the tagger expects that it has no label for."""
        return sum(float(self.reading.wrong[at]) * view.unsaid for at, view in self.views.items())

    def evidence(self, edit: Edit) -> Evidence:
        return self.edits.setdefault(edit, Evidence())


def whole_edits(old: Sequence[str], new: Sequence[str], start: int) -> Iterator[Edit]:
    """Cut a rewritten span into edits that each make sense alone. Words that change places stay one edit."""
    edit = narrowed(old, new, start)
    if edit is None:
        return
    old, new, start = old[edit.start - start : edit.end - start], edit.new, edit.start
    blocks = [
        block[1:] for block in SequenceMatcher(None, old, new, autojunk=False).get_opcodes() if block[0] != "equal"
    ]
    removed = [{word.lower() for word in old[i:j]} for i, j, _, _ in blocks]
    added = [{word.lower() for word in new[k:m]} for _, _, k, m in blocks]
    if any(gone & came for a, gone in enumerate(removed) for b, came in enumerate(added) if a != b):
        yield edit
        return
    for i, j, k, m in blocks:
        if j - i == m - k and any(is_misspelled(word) for word in old[i:j]) and all(map(are_akin, old[i:j], new[k:m])):
            yield from (Edit(start + at, start + at + 1, (new[k + at - i],)) for at in range(i, j))
        else:
            yield Edit(start + i, start + j, tuple(new[k:m]))


class Proposer:
    def __init__(self, tagger: Tagger, speller: Speller) -> None:
        self._tagger, self._speller = tagger, speller
        self._other, self._spell = tagger.labels.index(OTHER), tagger.labels.index(SPELL)

    def _from_speller(self, found: Proposals) -> None:
        for i, word in enumerate(found.words):
            if (found.reading.wrong[i] > _LEAST or word.text.islower()) and is_misspelled(word.text):
                ranked = self._speller.rank(word.text, partial(self._tagger.fit, found.reading.states[i]))
                for spelling, chance, slip in ranked[:3]:
                    if chance > _LEAST and (edit := narrowed([word.text], spelling.split(), i)):
                        evidence = found.evidence(edit)
                        evidence.spelling, evidence.slip = chance, slip

    def _from_sounds(self, found: Proposals) -> None:
        for edit in filter(None, (article_by_sound(found.words, at) for at in range(len(found.words)))):
            found.evidence(edit)

    def _from_writer(self, found: Proposals, written: Written) -> None:
        span = written.span
        edits = list(whole_edits(texts(found.words[span.start : span.stop]), written.words, span.start))
        changed = {i for edit in edits for i in charged(edit)}
        for edit, evidence in found.edits.items():
            if edit not in edits and any(i in span for i in charged(edit)):
                if changed.intersection(charged(edit)):
                    evidence.contested = written.chance
                else:
                    evidence.vetoed = written.chance
        for edit in edits:
            found.evidence(edit).written = written.chance ** (1 / len(edits))

    def _view(self, found: Proposals, at: int) -> View:
        if at not in found.views:
            chances = self._tagger.label_chances(found.reading.states[at])
            words = texts(found.words)
            edits: dict[Edit, float] = {}
            for label in chances.argsort()[:-13:-1]:
                if edit := apply_label(words, at, self._tagger.labels[label]):
                    edits[edit] = edits.get(edit, 0.0) + float(chances[label])
            found.views[at] = View(edits, float(chances[self._other]), float(chances[self._spell]))
        return found.views[at]

    def _from_tagger(self, found: Proposals) -> None:
        for at in (found.reading.wrong > DOUBTED).nonzero()[0].tolist():
            for edit, chance in self._view(found, at).edits.items():
                if edit.start == at and chance > 0.1 and chance * found.reading.wrong[at] > _LEAST:
                    found.evidence(edit)

    def _settle(self, found: Proposals) -> None:
        """Drop the forbidden edits, and add the tagger's view of the rest."""
        if found.edits:
            allows = Guard(found.words).allows
            found.edits = {edit: evidence for edit, evidence in found.edits.items() if allows(edit)}
        for edit, evidence in found.edits.items():
            chances, evidence.unsaid, evidence.misspelled = self._view(found, edit.start)
            evidence.label = chances.get(edit, 0.0)
            evidence.rival = max((chance for other, chance in chances.items() if other != edit), default=0.0)

    def propose(self, sentences: Sequence[Sequence[Word]]) -> list[Proposals]:
        everything = list(map(Proposals, sentences, self._tagger.read(sentences)))
        for found in everything:
            self._from_tagger(found)
            self._from_speller(found)
            self._from_sounds(found)
            self._settle(found)
        return everything

    def consult(self, writer: Writer, questions: Sequence[tuple[Proposals, list[range]]]) -> None:
        """Add the writer's edits in these spans, and its opinion of the others there."""
        answers = writer.write([found.words for found, _ in questions], [spans for _, spans in questions])
        for (found, _), rewritten in zip(questions, answers, strict=True):
            for written in rewritten:
                self._from_writer(found, written)
            self._settle(found)
