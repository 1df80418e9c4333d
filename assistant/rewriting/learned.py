"""The learned modes: draft each sentence, cut the draft into edits, and keep those that may be offered."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from emendo.alignment.lattice import Links
from emendo.alignment.pairing import in_order
from emendo.formats.sentence import Sentence
from emendo.formats.splitting import split_sentences
from emendo.language import is_foreign
from emendo.model.aligner import Aligner
from emendo.model.inputs import rewriter_source
from emendo.model.rephraser import Draft, Rephraser
from emendo.rewriting.edits import Swap, phrase_swaps, plain_swaps, swapped
from emendo.rewriting.offers import Original
from emendo.rewriting.repeats import without_repeats
from emendo.suggestion import Suggestion
from emendo.words import Word, join_words, split_words, texts, typed

Polish = Callable[[list[str]], list[str]]
_STOPS = (".", "!", "?")
_HEADING = 9  # a heading, item or cell with no stop and fewer words than this would be turned into a sentence


class Attempt(NamedTuple):
    drafts: int = 1
    degree: int = 1
    splits: bool = False


@dataclass(frozen=True)
class Mode:
    attempts: tuple[Attempt, ...]  # each is for the sentences that those before found nothing for
    fewest_words: int = 2
    length: tuple[float, float] = 0.4, 2.5  # of the result, over the sentence's
    whole: bool = False  # one edit that cannot be offered spoils the draft
    least: float = 0.0  # a draft that is less sure changes the meaning more often than not, so it may not reword
    odds: float | None = None  # an edit must make the sentence this much likelier to be written, as a logarithm


MODES = {
    "split": Mode((Attempt(), Attempt(6)), 10, (0.85, 1.6), whole=True),
    "fuse": Mode((Attempt(), Attempt(6)), 4, (0.6, 1.3), whole=True),
    "simplify": Mode((Attempt(degree=2, splits=True),), 4, (0.5, 1.3)),
    "shorten": Mode((Attempt(degree=1),), 6, (0.4, 0.99)),
    "formal": Mode((Attempt(),), 1, (0.3, 4), least=0.7),
    "postedit": Mode((Attempt(),), length=(0, 2.5), odds=0.5),
}


def _sentences(text: str) -> int:
    return len(list(split_sentences(text)))


def _is_spliced(before: str, after: str) -> bool:
    """Whether two sentences are held together by no more than a comma."""
    old, new = (re.findall(r"\w+|[;:]", text.lower()) for text in (before, after))
    return old == new and not re.search(r"[.!?] (?:And|But|Or|So|Yet|Which) ", before)


def _does_its_job(mode: str, old: Sequence[str], new: Sequence[str]) -> bool:
    before, after = join_words(old), join_words(new)
    least, most = MODES[mode].length
    if mode in ("split", "fuse") and (_sentences(after) - _sentences(before)) != (1 if mode == "split" else -1):
        return False
    return not (mode == "fuse" and _is_spliced(before, after)) and least <= len(after) / len(before) <= most


def _is_stopless(sentence: Sentence) -> bool:
    return sentence._fragment and not sentence.text.endswith(_STOPS)


def _draft_words(original: Original, text: str) -> list[Word]:
    """A heading, item or cell gets no final stop that it did not have."""
    words = split_words(text)
    if _is_stopless(original.sentence) and text.endswith("."):
        del words[-2]
    return words


class Learned:
    """With no `aligner`, edits are cut by edit distance alone."""

    def __init__(self, rephraser: Rephraser, aligner: Aligner | None) -> None:
        self._rephraser, self._aligner = rephraser, aligner

    def _links(self, old: Sequence[str], new: Sequence[str]) -> Links:
        if self._aligner and self._aligner.can_read(old, new):
            return self._aligner.align(old, new)
        return set(in_order(old, new))

    def _weighed(
        self, source: str, old: Sequence[str], new: Sequence[str], swaps: list[Swap], odds: float
    ) -> Iterator[tuple[Swap, float]]:
        results = [join_words(swapped(old, new, chosen)) for chosen in ([], *([swap] for swap in swaps))]
        untouched, *edited = self._rephraser.likelihoods([(source, result) for result in results])
        for swap, likelihood in zip(swaps, edited, strict=True):
            if likelihood - untouched >= odds:
                yield swap, 1 / (1 + math.exp(untouched - likelihood))

    def _edits(self, mode: str, original: Original, source: str, draft: Draft) -> list[Suggestion]:
        words, how = _draft_words(original, draft.text), MODES[mode]
        old, new = texts(original.read), texts(words)
        if not new or not plain_swaps(old, new) or (how.whole and not _does_its_job(mode, old, new)):
            return []
        swaps = phrase_swaps(old, new, self._links)
        chances = [(swap, draft.chance) for swap in swaps]
        offers = original.offers(
            words, chances if how.odds is None else [*self._weighed(source, old, new, swaps, how.odds)]
        )
        if draft.chance < how.least:
            offers = {swap: offer for swap, offer in offers.items() if offer.tag in ("CONTR", "ORTH", "PUNCT")}
        if (how.whole and len(offers) < len(swaps)) or not _does_its_job(mode, old, swapped(old, new, offers)):
            return []
        return list(offers.values())

    def _originals(self, mode: str, sentences: Sequence[Sentence], apostrophe: str) -> Iterator[Original]:
        for sentence in sentences:
            words = split_words(sentence.text)
            fewest = max(MODES[mode].fewest_words, _HEADING * _is_stopless(sentence))
            if sum(word.text[:1].isalpha() for word in words) >= fewest and not is_foreign(words):
                read = [word._replace(text=self._rephraser.legible(word.text)) for word in words]
                yield Original(sentence, read, mode, apostrophe)

    def rewrite(self, mode: str, sentences: Sequence[Sentence], apostrophe: str, polish: Polish) -> list[Suggestion]:
        waiting, found = list(self._originals(mode, sentences, apostrophe)), []
        for count, degree, splits in MODES[mode].attempts:
            lines = [typed(original.read) for original in waiting]
            lines = list(map(without_repeats, lines)) if mode == "postedit" else lines
            sources = [rewriter_source(mode, line, degree, splits) for line in lines]
            drafts = self._rephraser.drafts(sources, count) if sources else []
            polished = iter(polish([draft.text for each in drafts for draft in each]))
            drafts = [[draft._replace(text=next(polished)) for draft in each] for each in drafts]
            results = [
                next(filter(None, (self._edits(mode, original, source, draft) for draft in each)), [])
                for original, source, each in zip(waiting, sources, drafts, strict=True)
            ]
            found += [suggestion for result in results for suggestion in result]
            waiting = [original for original, result in zip(waiting, results, strict=True) if not result]
        return found
