"""Rewrite a text on request: sentences in, explained edits out."""

import re
from collections.abc import Iterable, Iterator

from emendo.document import Document
from emendo.explanations import explain
from emendo.formats.sentence import Sentence, to_source
from emendo.progress import Progress, silent
from emendo.resources import mode_notes
from emendo.settings import Settings
from emendo.suggestion import Suggestion
from emendo.words import capitalized, split_words

_BREAK = re.compile(r"\s*[\t\r\n\v\f\x85\u2028\u2029]\s*")


def _with_breaks(old: str, new: str) -> str | None:
    """`new` with the line breaks and tabs of `old` in place of its last spaces. None if it has too few."""
    breaks, words = _BREAK.findall(old), new.split(" ")
    if len(breaks) >= len(words):
        return None
    gaps = [" "] * (len(words) - 1 - len(breaks)) + breaks
    return "".join(word + gap for word, gap in zip(words, [*gaps, ""], strict=True))


def _spoken(sentence: Sentence, settings: Settings) -> Iterator[Suggestion]:
    from emendo.language import is_foreign
    from emendo.rewriting.spoken import readings
    from emendo.spelling.dialects import spelled_in

    if is_foreign(split_words(sentence.text)):
        return
    for start, end, tag, said in readings(sentence.text):
        if tag == "MEASURE" and settings.dialect != "auto":
            said = " ".join(spelled_in(settings.dialect, word) for word in said.split(" "))
        if tag != "ELECTRONIC" and not sentence.text[:start].strip("\"'“‘(["):
            said = capitalized(said)
        old = sentence.text[start:end]
        new = _with_breaks(old, said)
        if new and new != old and (change := to_source(sentence, start, end, new)):
            yield Suggestion(*change[:2], tag, change[2:], 1.0, explain(tag, old, new))


class Rewriter:
    """What a mode needs is loaded when it is first used."""

    def rewrite(
        self,
        text: str | Document,
        mode: str,
        *,
        settings: Settings | None = None,
        sentences: Iterable[Sentence] | None = None,
        progress: Progress = silent,
    ) -> list[Suggestion]:
        """The edits, in order and never overlapping; none where nothing better was found."""
        if mode not in mode_notes():
            raise ValueError(f"mode must be one of {', '.join(mode_notes())}, not {mode!r}")
        document = Document(text) if isinstance(text, str) else text
        chosen = document.sentences(progress=progress) if sentences is None else list(sentences)
        found: list[Suggestion] = []
        for done, sentence in enumerate(chosen):
            progress("Rewriting", done, len(chosen))
            found += _spoken(sentence, settings or Settings())
        return sorted(found, key=lambda suggestion: (suggestion.start, suggestion.end))
