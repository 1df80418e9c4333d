"""Find the sentences of plain text."""

import re
from collections.abc import Iterator

_BOUNDARY = re.compile(r"""(?<![.!?…])[.!?…]++["'”’)\]]*+(\s++)(?=["'“‘(\[]*(\w))""")
_LAST_WORD = re.compile(r"[\w.]*$")
_ABBREVIATION = re.compile(
    r"(?i:mr|mrs|ms|dr|prof|st|mt|jr|sr|vs|cf|figs?|eq|vol|pp|al|approx|dept|inc|ltd|gen|sen|rev|capt|lt|col)"
    r"|No|[A-HJ-Zv]|(?:[A-Za-z]\.)+[A-Za-z]|Ph\.D"
)
_LINE = re.compile(r"([^\r\n\v\f\x85\u2028\u2029]*)(?:\r\n|[\r\n\v\f\x85\u2028\u2029]|\Z)")
_BULLET = re.compile(r"\s*(?:[-*+•–—>]+|#{1,6}|\(?(?:\d{1,3}|[a-z])\)|\d{1,3}\.)\s+")
_WRAPPED = range(45, 121)  # the lengths of a line that may have been broken to fit


def _runs_on(line: str, following: str) -> bool:
    """Whether a line was broken in mid-paragraph. Greetings, titles and list items end where their line does."""
    if not line or not following or _BULLET.match(following) or line.startswith("#") or line.endswith(":"):
        return False
    if len(line) in _WRAPPED:
        return not line.endswith((".", "!", "?")) and (following[0].islower() or not line.istitle())
    return following[0].islower() and line[-1] not in ",.!?" and len(line) > 20


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    start, end, previous = 0, 0, ""
    for match in _LINE.finditer(text):
        line = match.group(1).strip()
        if not _runs_on(previous, line):
            yield start, end
            bullet = _BULLET.match(match.group(1))
            start = match.start() + (bullet.end() if bullet else 0)
        end, previous = match.end(1), line
    yield start, end


def find_sentences(text: str) -> list[tuple[int, int]]:
    """The span of each sentence of a plain text. One may run over hard-wrapped lines, never over a blank one."""
    return [(start + a, start + b) for start, end in _paragraphs(text) for a, b in split_sentences(text[start:end])]


def split_sentences(paragraph: str) -> Iterator[tuple[int, int]]:
    """The span of each sentence, without the white space around it."""
    start = len(paragraph) - len(paragraph.lstrip())
    for match in _BOUNDARY.finditer(paragraph):
        stop = match.start()
        before = _LAST_WORD.search(paragraph, max(start, stop - 20), stop)
        word = before.group() if before else ""
        period = paragraph[stop : match.start(1)] == "."
        if period and _ABBREVIATION.fullmatch(word):
            continue
        # Learners often begin in lower case, but so does what follows `etc.`, `...` or `"Why?"`.
        if match.group(2).islower() and not (period and len(word) > 3):
            continue
        yield start, match.start(1)
        start = match.end()
    end = len(paragraph.rstrip())
    if start < end:
        yield start, end
