"""A translation system that loses its place repeats itself."""

import re

_REPEAT = re.compile(r"\b([A-Za-z]+(?:,? [A-Za-z]+){0,5}?)(?:,? (?:and |or |of )?\1\b)+", re.IGNORECASE)
_MAY_REPEAT = frozenset("had that very more less again over on round around out by so ever".split())


def _once(match: re.Match[str]) -> str:
    phrase = match[1]
    is_name = phrase.istitle() and match[0] == f"{phrase} {phrase}"
    is_comparative = phrase.endswith("er") and match[0] == f"{phrase} and {phrase}"
    return match[0] if phrase.lower() in _MAY_REPEAT or is_name or is_comparative else phrase


def without_repeats(text: str) -> str:
    return _REPEAT.sub(_once, text)
