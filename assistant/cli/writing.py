"""Apply edits to a file, and put the result where the options say."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from emendo import Document, EmendoError, Suggestion, apply_suggestions
from emendo.atomic import write_atomically
from emendo.cli import reports
from emendo.cli.sources import Source, read_source
from emendo.cli.terminal import emit
from emendo.errors import cause


def _diff(name: str, old: Document, new: Document) -> bytes:
    as_utf8 = old.syntax == "docx" or old.encoding.startswith("utf-16")
    return reports.as_diff(os.fsencode(name), *(x.text.encode() if as_utf8 else x.to_bytes() for x in (old, new)))


def write_edited(args: Namespace, suggest: Callable[[Source], list[Suggestion]]) -> None:
    source = read_source(args.file, args.syntax)
    old, target = source.document, args.file if args.in_place else args.output
    if args.track_changes and old.syntax != "docx":
        raise EmendoError(f"{args.file}: only a .docx can hold tracked changes")
    if old.syntax == "docx" and target in (None, "-") and not args.diff and sys.stdout.isatty():
        raise EmendoError(f"{args.file}: a .docx cannot be printed; use -o FILE, --in-place or --diff")
    suggestions = suggest(source)
    new = replace(old, text=apply_suggestions(old.text, (each for each in suggestions if each.automatic)))
    if target and args.file != "-" and os.path.realpath(target) == os.path.realpath(args.file):
        if args.diff:
            raise EmendoError(f"{target}: the diff would overwrite the text itself")
        if Document.read(args.file, syntax=old.syntax) != old:
            raise EmendoError(f"{target}: changed while it was being checked, so it was left alone")
        if new == old:
            return
    data = _diff(args.file, old, new) if args.diff else new.to_bytes(track_changes=args.track_changes)
    if target in (None, "-"):
        emit(data)
        return
    try:
        write_atomically(Path(target), data)
    except OSError as error:
        raise EmendoError(f"could not write {target}: {cause(error)}") from error
