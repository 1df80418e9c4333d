"""Compare two drafts: sentences are paired first, then the words of those that differ are aligned."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from emendo.alignment.change import Change, Span
from emendo.alignment.lattice import Links
from emendo.alignment.pairing import Group, in_order, pair_sentences
from emendo.alignment.phrases import Phrase, changed_phrases, unmoved
from emendo.document import Document
from emendo.errors import EmendoError, cause
from emendo.formats.sentence import source_span
from emendo.install.store import prepare_aligner
from emendo.model.aligner import Aligner
from emendo.progress import Notify, Progress
from emendo.words import split_words

_RELATED = 0.35  # of the words of two sentences that must be linked, or else one is gone and the other new


class _Placed(NamedTuple):
    read: str  # by the model
    text: str  # as it is compared: for code or maths, its source
    start: int
    end: int


Words = Sequence[_Placed]


def _sentences(document: Document, progress: Progress) -> list[Words]:
    found: list[Words] = []
    for sentence in document.sentences(progress=progress):
        words = []
        for word in split_words(sentence.text)[:-1]:
            start, end, stands_in = source_span(sentence, word.start, word.end)
            words.append(_Placed(word.text, document.text[start:end] if stands_in else word.text, start, end))
        found += [words] if words else []
    return found


def _texts(words: Words) -> tuple[str, ...]:
    return tuple(word.text for word in words)


def _span(words: Words) -> Span | None:
    return (words[0].start, words[-1].end) if words else None


def _links(old: Words, new: Words, aligner: Aligner) -> Links:
    """Past what the model can read at once, only identical words in the same order are linked."""
    sides = [word.read for word in old], [word.read for word in new]
    return aligner.align(*sides) if aligner.can_read(*sides) else set(in_order(_texts(old), _texts(new)))


def _reworded(old: Words, new: Words, links: Links) -> Iterator[Change]:
    def place(phrase: Phrase) -> float:
        """One that is gone comes after the last linked word before it."""
        before = (j + 0.5 for i, j in links if i < phrase.old.start)
        return phrase.new.start if phrase.new else max(before, default=-1)

    for kind, was, now in sorted(changed_phrases(_texts(old), _texts(new), links), key=place):
        yield Change(kind, _span([old[i] for i in was]), _span([new[j] for j in now]))


def _within(old: Words, new: Words, moved: bool, load: Callable[[], Aligner]) -> list[Change]:
    whole = [Change("moved", _span(old), _span(new))] * moved
    if _texts(old) == _texts(new):
        return whole
    links = _links(old, new, load())
    if len({i for i, _ in links}) + len({j for _, j in links}) < _RELATED * (len(old) + len(new)):
        return [Change("removed", _span(old), None), Change("new", None, _span(new))]
    return [*whole, *_reworded(old, new, links)]


def _gone(old: Sequence[Words], groups: Sequence[Group], stayed: set[int]) -> dict[int, list[Change]]:
    """The sentences that are gone, by the new sentence that they would have come before."""
    paired = {i for group in groups for i in group.old}
    anchors = {groups[number].old[-1]: groups[number].new[-1] + 1 for number in stayed}
    found: dict[int, list[Change]] = {}
    place = 0
    for i, words in enumerate(old):
        place = anchors.get(i, place)
        if i not in paired:
            found.setdefault(place, []).append(Change("removed", _span(words), None))
    return found


def compare(before: Document, after: Document, progress: Progress, notify: Notify) -> list[Change]:
    @cache
    def load() -> Aligner:
        folder = prepare_aligner(None, progress, notify)
        try:
            return Aligner(folder)
        except (RuntimeError, ValueError, MemoryError) as error:
            raise EmendoError(f"could not load the aligner: {cause(error)}") from error

    old, new = _sentences(before, progress), _sentences(after, progress)
    groups = pair_sentences(list(map(_texts, old)), list(map(_texts, new)))
    stayed = unmoved([group.new[0] for group in groups])
    gone, numbers = _gone(old, groups, stayed), {j: number for number, group in enumerate(groups) for j in group.new}
    changes: list[Change] = []
    for j, words in enumerate(new):
        progress("Comparing", j, len(new))
        changes += gone.get(j, [])
        if j not in numbers:
            changes.append(Change("new", None, _span(words)))
        elif (group := groups[numbers[j]]).new[0] == j:
            was, now = [word for i in group.old for word in old[i]], [word for k in group.new for word in new[k]]
            changes += _within(was, now, numbers[j] not in stayed, load)
    return changes + gone.get(len(new), [])
