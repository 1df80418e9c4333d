"""Turn what the models found in a sentence into suggestions for this writer and this document."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from emendo.correction.finding import Finding
from emendo.correction.placing import place
from emendo.explanations import explain, explain_dialect, explain_mixing
from emendo.formats.sentence import Sentence, gap_to_stand_in, to_source
from emendo.language import is_english
from emendo.memory import Memory
from emendo.settings import Settings
from emendo.spelling.dialects import spelled_in
from emendo.spelling.dictionary import is_word
from emendo.spelling.mixing import ORDINARY_WORD
from emendo.suggestion import Suggestion
from emendo.words import Edit, Word, capitalized, split_words, texts

_CONTEXT = 2  # words on each side, in a fingerprint
_STOPS = tuple(".!?")


def fingerprint(words: Sequence[str], edit: Edit) -> str:
    """Stored rejections are looked up by this, so it must never change."""
    before, after = words[max(edit.start - _CONTEXT, 0) : edit.start], words[edit.end : edit.end + _CONTEXT]
    parts = [" ".join(part) for part in (before, words[edit.start : edit.end], edit.new, after)]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:24]


def _completes_a_fragment(words: Sequence[str], edit: Edit) -> bool:
    """A heading, item or cell may go without a period and articles, and has capitals as the writer likes."""
    if words[-1].endswith(_STOPS):
        return False
    old, new = words[edit.start : edit.end], edit.new
    recased = [word.lower() for word in old] == [word.lower() for word in new] and new != ("I",)
    is_proper = recased and edit.start > 0 and not any(is_word(word.lower()) for word in old)
    adds_article = len(new) > len(old) and new[0].lower() in ("a", "an", "the")
    ends = edit.end == len(words) and bool(new) and not new[-1][0].isalnum()
    return ends or adds_article or (recased and not is_proper)


@lru_cache(maxsize=4)
def _own_words(*lists: frozenset[str]) -> set[str]:
    own = {" ".join(texts(split_words(word))) for words in lists for word in words}
    return own | {part for word in own for part in word.split() if part.isalpha() and not is_word(part)}


class Adviser:
    def __init__(self, settings: Settings, memory: Memory, apostrophe: str) -> None:
        self._settings, self._rejections, self._apostrophe = settings, memory.rejections, apostrophe
        self._own = _own_words(*map(frozenset, (memory.words, memory.project_words if settings.project_words else ())))

    def _is_own(self, word: str) -> bool:
        """A word in lower case stands for its capitalized form too, and any word for its plural and possessive."""
        return any(x.removesuffix(ending) in self._own for x in (word, word.lower()) for ending in ("", "s", "'s"))

    def _unlearns(self, words: Sequence[str], finding: Finding) -> bool:
        """Whether it would respell one of the writer's own words."""
        edit = finding.edits[0]
        gone = [word for word in words[edit.start : edit.end] if word not in edit.new and self._is_own(word)]
        if edit.start == 0 and edit.new[:1] == (capitalized(words[0]),):
            return bool(gone) and not is_word(words[0])
        return any(finding.tag in ("SPELL", "ORTH") or not is_word(word) for word in gone)

    def _in_dialect(self, word: str) -> str:
        if self._settings.dialect == "auto" or not (word.islower() or word.istitle()):
            return word
        spelled = spelled_in(self._settings.dialect, word.lower())
        return capitalized(spelled) if word.istitle() else spelled

    def _suggestion(self, sentence: Sentence, words: list[Word], finding: Finding) -> Suggestion | None:
        plain = texts(words)
        if (
            finding.tag in self._settings.disabled
            or self._unlearns(plain, finding)
            or (sentence._fragment and _completes_a_fragment(plain, finding.edits[0]))
            or (key := fingerprint(plain, finding.edits[0])) in self._rejections
        ):
            return None
        edits = [
            edit._replace(new=tuple(x if x in plain[edit.start : edit.end] else self._in_dialect(x) for x in edit.new))
            for edit in finding.edits
        ]
        best, *others = (place(sentence.text, words, edit, self._apostrophe) for edit in edits)
        if best is None:
            return None
        # Only spelling can be judged next to what cannot be read: is it "a `x`" or "an `x`"?
        gap = gap_to_stand_in(sentence, best[0], best[1])
        if gap == "" or (gap and finding.tag != "SPELL") or not (change := to_source(sentence, *best)):
            return None
        changes = [change, *(to_source(sentence, *other) for other in others if other)]
        replacements = tuple(dict.fromkeys(each[2] for each in changes if each and each[:2] == change[:2]))
        message = explain(finding.tag, sentence.text[best[0] : best[1]], best[2])
        return Suggestion(
            *change[:2], finding.tag, replacements, round(finding.confidence, 3), message, fingerprint=key
        )

    def _spellings(self, sentence: Sentence, words: list[Word]) -> Iterator[Suggestion]:
        """Words spelled otherwise than the chosen dialect, or than the rest of the document, spells them."""
        ordinary = {match.span() for match in ORDINARY_WORD.finditer(sentence.text)}
        rivals = dict(sentence._rivals)
        for i, word in enumerate(words):
            if (word.start, word.end) not in ordinary:
                continue
            new = self._in_dialect(word.text)
            mixed = new == word.text and word.text.lower() in rivals
            if mixed:
                new = rivals[word.text.lower()]
                new = self._in_dialect(capitalized(new) if word.text.istitle() else new)
            finding = Finding((Edit(i, i + 1, (new,)),), "SPELL", 1.0)
            if new != word.text and is_english(words) and (found := self._suggestion(sentence, words, finding)):
                why = (
                    explain_mixing(word.text, new) if mixed else explain_dialect(word.text, new, self._settings.dialect)
                )
                yield replace(found, message=why, automatic=not mixed)

    def advise(self, sentence: Sentence, findings: Sequence[Finding]) -> list[Suggestion]:
        respells = bool(sentence._rivals) or self._settings.dialect != "auto"
        if not (findings or respells):
            return []
        words = split_words(sentence.text)
        found = [each for finding in findings if (each := self._suggestion(sentence, words, finding))]
        return found + [
            spelling
            for spelling in (self._spellings(sentence, words) if respells else ())
            if not any(other.start < spelling.end and spelling.start < other.end for other in found)
        ]
