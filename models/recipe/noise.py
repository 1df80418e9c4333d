"""Put errors into sentences, clean or not, and take errors out of them."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from emendo.correction.placing import edited
from emendo.models.recipe.corpus import Example
from emendo.models.recipe.slips import Slip, slips_at
from emendo.words import Edit, Word, charged, narrowed, split_words, texts

_WORDS_TO_A_SLIP = 3000  # in learners' sentences, for each kind
_MOST = 0.25  # of the places for a kind, so that the right form stays the usual one
_APART = 2  # words between a slip and a real error


def _moved(example: Example, change: Edit) -> Example:
    """`example` with `change` made to its words, which none of its edits touch."""
    growth = len(change.new) - (change.end - change.start)
    edits = [Edit(e.start + growth, e.end + growth, e.new) if e.start > change.start else e for e in example.edits]
    unknown = {i + growth * (i >= change.end) for i in example.unknown if not change.start <= i < change.end}
    return Example(edited(example.words, change), edits, example.tags.copy(), unknown)


def mended(example: Example, which: Collection[int]) -> Example:
    """`example` with the edits of these numbers made already, as a second round of checking meets it."""
    for i in sorted(which, reverse=True):
        edits, tags = example.edits.copy(), example.tags.copy()
        del tags[i]
        example = _moved(Example(example.words, edits, tags, example.unknown), edits.pop(i))
    return example


def corrected(example: Example) -> list[Word]:
    return mended(example, range(len(example.edits))).words


def _spoiled(example: Example, at: int, slip: Slip) -> Example:
    right, typed = texts(example.words[at : at + slip.length]), tuple(slip.typed.split())
    edit = narrowed(typed, right, at)
    if edit is None:
        return example
    broken = _moved(example, Edit(at, at + slip.length, typed))
    place = sum(other.start < at for other in example.edits)
    broken.edits.insert(place, edit)
    broken.tags.insert(place, slip.tag)
    return broken


class Noise:
    """Errors by rule. The clean `sentences` show how rare the places for each kind are."""

    def __init__(self, sentences: Iterable[str], misspellings: Iterable[tuple[str, str]]) -> None:
        self._misspelled = {right: wrong for wrong, right in misspellings if len(right) > 4}
        self._places: dict[str, list[tuple[str, int, Slip]]] = defaultdict(list)
        self._words = 0
        for sentence in sentences:
            words = split_words(sentence)
            self._words += len(words)
            for at, slip in self._slips(words):
                self._places[slip.kind].append((sentence, at, slip))

    def _slips(self, words: Sequence[Word]) -> Iterator[tuple[int, Slip]]:
        plain = texts(words)
        for at, word in enumerate(words[:-1]):
            for slip in slips_at(plain, at, self._misspelled) if word.spaced else ():
                after = words[at + slip.length]
                if after.spaced or after.text in ".,?":
                    yield at, slip

    def sample(self, count: int, rng: random.Random) -> list[Example]:
        """Up to `count` of the sentences, each with one error. Each kind is as likely, until its places run out."""
        examples: list[Example] = []
        for done, places in enumerate(sorted(self._places.values(), key=len)):
            share = (count - len(examples)) // (len(self._places) - done)
            chosen = rng.sample(places, min(share, len(places)))
            examples += [_spoiled(Example(split_words(sentence)), at, slip) for sentence, at, slip in chosen]
        return [example for example in examples if example.edits]

    def spoil(self, example: Example, rng: random.Random) -> Example:
        """`example` as it is, or with one more error away from its own. That teaches more at no cost in time."""
        wrong = example.unknown.union(*map(charged, example.edits))
        drawn = [
            (at, slip)
            for at, slip in self._slips(example.words)
            if rng.random() < min(self._words / _WORDS_TO_A_SLIP / max(len(self._places.get(slip.kind, ())), 1), _MOST)
            and wrong.isdisjoint(range(at - _APART, at + slip.length + _APART))
        ]
        return _spoiled(example, *rng.choice(drawn)) if drawn else example
