"""Python counts code points; Qt counts UTF-16 units, of which an emoji has two."""

import re
from bisect import bisect_left

_WIDE = re.compile("[\U00010000-\U0010ffff]")
_STRIDE = 10_000  # one search through a whole book would hold the interpreter while a key waits


def utf16(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")


def units(text: str) -> int:
    return len(utf16(text)) // 2


class Positions:
    def __init__(self, text: str) -> None:
        starts = range(0, len(text), _STRIDE)
        self._wide = [match.start() for start in starts for match in _WIDE.finditer(text, start, start + _STRIDE)]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Qt's positions for a span of the text."""
        return start + bisect_left(self._wide, start), end + bisect_left(self._wide, end)
