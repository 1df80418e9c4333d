"""Suggestions and changes as text, as JSON and as a diff."""

import difflib
import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

from emendo.alignment.change import Change, Span
from emendo.cli.sources import Source
from emendo.cli.terminal import printable
from emendo.formats.splitting import line_starts
from emendo.suggestion import Suggestion

JSON_VERSION = 1


def _place(file: str, lines: Sequence[int], start: int, end: int) -> dict[str, Any]:
    line = bisect_right(lines, start)
    return {"file": file, "start": start, "end": end, "line": line, "column": start - lines[line - 1] + 1}


def records(file: str, text: str, suggestions: Sequence[Suggestion]) -> Iterator[dict[str, Any]]:
    lines = line_starts(text)
    for suggestion in suggestions:
        yield {
            **_place(file, lines, suggestion.start, suggestion.end),
            "tag": suggestion.tag,
            "original": text[suggestion.start : suggestion.end],
            "replacements": list(suggestion.replacements),
            "confidence": suggestion.confidence,
            "message": suggestion.message,
        } | ({} if suggestion.automatic else {"automatic": False})


def as_text(found: Sequence[dict[str, Any]]) -> bytes:
    return "".join(printable("{file}:{line}:{column}: {tag} {message}".format(**x)) + "\n" for x in found).encode()


def change_records(old: Source, new: Source, changes: Sequence[Change]) -> Iterator[dict[str, Any]]:
    def side(source: Source, lines: Sequence[int], span: Span | None) -> dict[str, Any] | None:
        return _place(source.name, lines, *span) | {"text": source.document.text[slice(*span)]} if span else None

    before, after = line_starts(old.document.text), line_starts(new.document.text)
    for change in changes:
        yield {"kind": change.kind, "old": side(old, before, change.old), "new": side(new, after, change.new)}


def changes_as_text(found: Sequence[dict[str, Any]]) -> bytes:
    lines = []
    for change in found:
        old, new = change["old"], change["new"]
        was, now = (f"“{' '.join(side['text'].split())}”" if side else "" for side in (old, new))
        what = f"{was} → {now}" if change["kind"] == "reworded" else now or was
        origin = " from {line}:{column}".format(**old) if change["kind"] == "moved" else ""
        lines.append("{file}:{line}:{column}: ".format(**new or old) + f"{change['kind']} {what}{origin}")
    return "".join(printable(line) + "\n" for line in lines).encode()


def as_json(found: Sequence[dict[str, Any]], name: str = "suggestions") -> bytes:
    return json.dumps({"version": JSON_VERSION, name: found}, indent=2).encode() + b"\n"


def as_diff(name: bytes, old: bytes, new: bytes) -> bytes:
    """A unified diff that `patch` can apply."""
    before, after = (re.findall(rb"[^\n]*\n|[^\n]+", data) for data in (old, new))
    lines = difflib.diff_bytes(difflib.unified_diff, before, after, name, name)
    return b"".join(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)
