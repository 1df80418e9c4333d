"""The files that a command names, and those that a LaTeX file brings in."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from emendo import Document, EmendoError, Sentence
from emendo.document import read_stream

_GENERATED = (".bbl", ".pgf", ".tikz", ".pdf_tex", ".eps_tex", ".sty")


class Source(NamedTuple):
    name: str
    document: Document
    sentences: list[Sentence]


def read_source(name: str, syntax: str | None) -> Source:
    if name == "-":
        document = read_stream(sys.stdin.buffer, "standard input", syntax or "plain")
    else:
        document = Document.read(name, syntax=syntax)
    try:
        return Source(name, document, document.sentences())
    except EmendoError as error:
        raise EmendoError(f"{'standard input' if name == '-' else name}: {error}") from error


def _included(source: Source, root: str) -> Iterator[str | EmendoError]:
    """TeX looks beside the main file; the packages for subfiles look beside the file that asks."""
    if source.document.syntax != "latex":
        return
    from emendo.formats.latex import find_includes

    for name in find_includes(source.document.text):
        if "\\" in name or "#" in name or name.endswith(_GENERATED):
            continue
        places = (Path(file).parent / f"{name}{ending}" for file in (root, source.name) for ending in (".tex", ""))
        found = next(filter(os.path.isfile, places), None)
        yield str(found) if found else EmendoError(f"{source.name}: brings in {name}, and there is no such file")


def with_includes(names: Sequence[str], syntax: str | None) -> Iterator[Source | EmendoError]:
    """Each file once, before the files that it brings in; an error in the place of one that cannot be read."""
    seen = set()
    for root in names:
        waiting: list[str | EmendoError] = [root]
        while waiting:
            name = waiting.pop()
            if isinstance(name, EmendoError):
                yield name
            elif (real := os.path.realpath(name)) not in seen:
                seen.add(real)
                try:
                    source = read_source(name, syntax if name == root else "latex")
                except EmendoError as error:
                    yield error
                    continue
                yield source
                waiting += reversed(list(_included(source, root)))
