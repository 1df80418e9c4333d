"""Plain text: paragraphs, hard-wrapped or not, less other people's words."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from emendo.formats.letters import GREETING, SIGN_OFF
from emendo.formats.prose import Prose
from emendo.progress import Progress, silent, watched

_LINE = re.compile(r"([^\r\n\v\f\x85\u2028\u2029]*)(?:\r\n|[\r\n\v\f\x85\u2028\u2029]|\Z)")
_BULLET = re.compile(r"\s*(?:[-*+•–—]+|#{1,6}|\(?(?:\d{1,3}|[a-z])\)|\d{1,3}\.)\s+")
_QUOTED = re.compile(r"\s*>|On .{5,200} wrote:\s*$")
_EARLIER_MESSAGE = re.compile(r"\s*-{2,} ?(?:Original|Forwarded) message ?-{2,}", re.IGNORECASE)
_UNDERLINE = re.compile(r"\s*(?:={3,}|-{3,})\s*")
_WRAPPED = range(45, 121)  # the lengths of a line that may have been broken to fit
_INDENTS = ("    ", "\t")


def _runs_on(line: str, following: str) -> bool:
    """Whether a line was broken in mid-paragraph. Greetings, titles and list items end where their line does."""
    if not line or _BULLET.match(following) or line.startswith("#") or line.endswith(":") or GREETING.fullmatch(line):
        return False
    if len(line) in _WRAPPED:
        return not line.endswith((".", "!", "?")) and (following[0].islower() or not line.istitle())
    return following[0].islower() and line[-1] not in ",.!?" and len(line) > 20


def _is_block_quotation(lines: Sequence[str]) -> bool:
    """Wrapped lines, all indented. One indented line to a paragraph is only a way to begin paragraphs."""
    indented = len(lines) > 1 and all(line.startswith(_INDENTS) and not _BULLET.match(line) for line in lines)
    return indented and max(map(len, lines)) in _WRAPPED and not lines[0].rstrip().endswith((".", "!", "?"))


def _own_lines(text: str, progress: Progress) -> Iterator[list[re.Match[str]]]:
    """Runs of the writer's own lines, with no blank one among them."""
    every = watched(_LINE.finditer(text), progress, "Reading", 0, len(text))
    blocks = [list(lines) for filled, lines in groupby(every, lambda x: bool(x[1].strip())) if filled]
    flush_left = any(not block[-1][1].startswith(_INDENTS) for block in blocks)
    for block in blocks:
        if flush_left and _is_block_quotation([line[1] for line in block]):
            continue
        run: list[re.Match[str]] = []
        for line in block:
            if _EARLIER_MESSAGE.match(line[1]):
                yield run
                return
            if _QUOTED.match(line[1]):
                yield run
                run = []
                continue
            run.append(line)
            if SIGN_OFF.fullmatch(line[1].strip()):
                break
        yield run


def read_plain(text: str, progress: Progress = silent) -> Prose:
    prose = Prose(text)
    for lines in watched(_own_lines(text, progress), progress, "Reading", 0, len(text)):
        previous, end = "", 0
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            if _UNDERLINE.fullmatch(line[1]):
                previous = ""
                continue
            if not _runs_on(previous, line[1].strip()):
                bullet = _BULLET.match(line[1])
                prose.begin(bool(bullet or (following and _UNDERLINE.fullmatch(following[1]))))
                end = line.start() + (bullet.end() if bullet else 0)
            prose.keep(end, line.end(1))
            previous, end = line[1].strip(), line.end(1)
    return prose
