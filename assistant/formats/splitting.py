"""Cut a text into lines, and a paragraph into sentences."""

import re
from collections.abc import Iterator

_BOUNDARY = re.compile(r"""(?<![.!?…])[.!?…]++["'”’)\]]*+([\s\u200b]++)(?=["'“‘(\[]*(\w))""")
_LAST_WORD = re.compile(r"[\w.]*$")
_ABBREVIATION = re.compile(
    r"(?i:mr|mrs|ms|dr|prof|st|mt|jr|sr|vs|cf|figs?|eq|vol|pp|al|approx|dept|inc|ltd|gen|sen|rev|capt|lt|col)"
    r"|No|[A-HJ-Zv]|(?:[A-Za-z]\.)+[A-Za-z]|Ph\.D"
)
_BEFORE_A_NUMBER = re.compile(r"Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|Rs|(?i:no|p|ch|sec|apt|ca?)")


def line_starts(text: str) -> list[int]:
    """LF, CRLF and CR each end a line."""
    return [0, *(match.end() for match in re.finditer(r"\r\n|[\r\n]", text))]


def split_sentences(paragraph: str) -> Iterator[tuple[int, int]]:
    """The span of each sentence, without the white space around it."""
    start = len(paragraph) - len(paragraph.lstrip())
    for match in _BOUNDARY.finditer(paragraph):
        stop = match.start()
        before = _LAST_WORD.search(paragraph, max(start, stop - 20), stop)
        word = before.group() if before else ""
        period = paragraph[stop : match.start(1)] == "."
        if period and (_ABBREVIATION.fullmatch(word) or (match[2].isdigit() and _BEFORE_A_NUMBER.fullmatch(word))):
            continue
        # Learners often begin in lower case, but so does what follows `etc.`, `...` or `"Why?"`.
        if match.group(2).islower() and not (period and len(word) > 3):
            continue
        yield start, match.start(1)
        start = match.end()
    end = len(paragraph.rstrip())
    if start < end:
        yield start, end
