"""Python counts code points; Qt counts UTF-16 units, of which an emoji has two."""

import re
from bisect import bisect_left

_WIDE = re.compile("[\U00010000-\U0010ffff]")


def utf16(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")


def units(text: str) -> int:
    return len(utf16(text)) // 2


class Positions:
    def __init__(self, text: str) -> None:
        self._wide = [match.start() for match in _WIDE.finditer(text)]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Qt's positions for a span of the text."""
        return start + bisect_left(self._wide, start), end + bisect_left(self._wide, end)
