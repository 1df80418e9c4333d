"""Suggestions as text, as JSON and as a diff."""

import difflib
import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

from emendo.cli.terminal import printable
from emendo.formats.splitting import line_starts
from emendo.suggestion import Suggestion

JSON_VERSION = 1


def records(file: str, text: str, suggestions: Sequence[Suggestion]) -> Iterator[dict[str, Any]]:
    lines = line_starts(text)
    for suggestion in suggestions:
        line = bisect_right(lines, suggestion.start)
        yield {
            "file": file,
            "start": suggestion.start,
            "end": suggestion.end,
            "line": line,
            "column": suggestion.start - lines[line - 1] + 1,
            "tag": suggestion.tag,
            "original": text[suggestion.start : suggestion.end],
            "replacements": list(suggestion.replacements),
            "confidence": suggestion.confidence,
            "message": suggestion.message,
        } | ({} if suggestion.automatic else {"automatic": False})


def as_text(found: Sequence[dict[str, Any]]) -> bytes:
    return "".join(printable("{file}:{line}:{column}: {tag} {message}".format(**x)) + "\n" for x in found).encode()


def as_json(found: Sequence[dict[str, Any]]) -> bytes:
    return json.dumps({"version": JSON_VERSION, "suggestions": found}, indent=2).encode() + b"\n"


def as_diff(name: bytes, old: bytes, new: bytes) -> bytes:
    """A unified diff that `patch` can apply."""
    before, after = (re.findall(rb"[^\n]*\n|[^\n]+", data) for data in (old, new))
    lines = difflib.diff_bytes(difflib.unified_diff, before, after, name, name)
    return b"".join(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)
