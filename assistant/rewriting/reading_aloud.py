"""The `spoken` mode: a sentence's readings as edits to the document."""

import re
from collections.abc import Iterator

from emendo.explanations import explain
from emendo.formats.sentence import Sentence, to_source
from emendo.language import is_foreign
from emendo.rewriting.spoken import readings
from emendo.settings import Settings
from emendo.spelling.dialects import spelled_in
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


def spoken_edits(sentence: Sentence, settings: Settings) -> Iterator[Suggestion]:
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
