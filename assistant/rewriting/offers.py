"""Which of a draft's edits may be offered, and where they fall in the document."""

import re
from collections.abc import Sequence
from itertools import pairwise

from emendo.correction.guards import technical_words
from emendo.correction.placing import place
from emendo.explanations import explain
from emendo.formats.sentence import Sentence, gap_to_stand_in, to_source
from emendo.language import foreign_quotations
from emendo.resources import mode_notes
from emendo.rewriting.edits import Swap, swapped
from emendo.rewriting.kinds import kind_of
from emendo.rewriting.meaning import keeps_meaning
from emendo.spelling.dictionary import are_variants
from emendo.spelling.speller import is_misspelled
from emendo.suggestion import Suggestion
from emendo.words import Edit, Word, split_words, texts

_SHORTHAND = re.compile(r"(?<!\S)(?:w/|b/c|&|\+)(?!\S)")
_WRITABLE = re.compile(r"[A-Za-z]+(?:'[A-Za-z]+)*|[.,;:?'()-]")  # anything else may be markup where it lands


def _quoted(words: Sequence[Word]) -> set[int]:
    marks = [i for i, word in enumerate(words) if word.text == '"']
    return {i for start, end in zip(marks[::2], marks[1::2], strict=False) for i in range(start, end + 1)}


class Original:
    """A sentence to rewrite. `read` is its words as the network sees them."""

    def __init__(self, sentence: Sentence, read: Sequence[Word], mode: str, apostrophe: str) -> None:
        self.sentence, self.read, self._mode, self._apostrophe = sentence, read, mode, apostrophe
        self._words = words = split_words(sentence.text)
        self._texts = texts(words)
        shorthand = {at for match in _SHORTHAND.finditer(sentence.text) for at in range(*match.span())}
        self._fixed = {i for i in technical_words(words) if words[i].start not in shorthand}
        self._fixed |= foreign_quotations(words) if mode == "postedit" else _quoted(words)
        self._masks = {i: seen.text for i, seen in enumerate(read) if seen.text != words[i].text}

    def _is_allowed(self, edit: Edit) -> bool:
        old = self._texts[edit.start : edit.end]
        added = [word for word in edit.new if word not in old]
        known = {word.lower() for word in self._texts}
        inside = {edit.start - 1, edit.start} <= self._fixed
        return not (
            any(i in self._fixed or i in self._masks for i in range(edit.start, edit.end))
            or (inside and edit.start == edit.end)
            or any(word in ('"', *self._masks.values()) for word in (*old, *edit.new))
            or any(not _WRITABLE.fullmatch(word) and not (word.isalnum() and word.lower() in known) for word in added)
            or any(is_misspelled(word) and word.lower() not in known for word in added)
            or any(are_variants(gone, came) for gone in old if gone not in edit.new for came in added)
            or any(a == b and a in added for a, b in pairwise(edit.new))
        )

    def _placed(self, edit: Edit, spaces: list[bool], chance: float) -> Suggestion | None:
        text = self.sentence.text
        placed = place(text, self._words, edit, self._apostrophe, [spaces[0] and edit.start > 0, *spaces[1:]])
        if not placed or not (change := to_source(self.sentence, *placed)):
            return None
        start, end, new = placed
        if gap_to_stand_in(self.sentence, start, end) == "" and any(x.isalnum() for x in new[:1] + new[-1:]):
            return None
        tag = kind_of(self._mode, self._texts, edit)
        message = explain(tag, text[start:end], new, mode_notes()[self._mode].get(tag))
        return Suggestion(*change[:2], tag, change[2:], round(chance, 3), message)

    def offers(self, draft: Sequence[Word], swaps: Sequence[tuple[Swap, float]]) -> dict[Swap, Suggestion]:
        """Each keeps the meaning alone, and they keep it together."""
        new = texts(draft)
        found: dict[Swap, Suggestion] = {}
        for swap, chance in swaps:
            edit = Edit(swap.old.start, swap.old.stop, new[swap.new.start : swap.new.stop])
            spaces = [word.spaced for word in draft[swap.new.start : swap.new.stop + 1]]
            results = (swapped(self._texts, new, chosen) for chosen in ([swap], [*found, swap]))
            if (
                self._is_allowed(edit)
                and all(keeps_meaning(self._texts, result) for result in results)
                and (suggestion := self._placed(edit, spaces, chance))
            ):
                found[swap] = suggestion
        return found
