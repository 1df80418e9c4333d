"""A .docx as text: one line to a paragraph, the body first and then the notes."""

from collections.abc import Iterator
from itertools import groupby

from emendo.errors import EmendoError
from emendo.formats.prose import Kind, Prose
from emendo.word.changes import changes
from emendo.word.editing import Reviser, edit_directly
from emendo.word.package import Element, Package, local
from emendo.word.paragraphs import Paragraph, read_paragraphs, style_names

_BETWEEN = "\n\n"


def _read(package: Package) -> tuple[dict[str, Element], list[Paragraph]]:
    main = package.related().get("officeDocument")
    if main is None or local(body := package.xml(main)) != "document":
        raise EmendoError("a zip archive, but not a Word document")
    related = package.related(main)
    styles = style_names(package.xml(related["styles"]) if "styles" in related else None)
    roots = {main: body} | {related[x]: package.xml(related[x]) for x in ("footnotes", "endnotes") if x in related}
    return roots, [paragraph for part, root in roots.items() for paragraph in read_paragraphs(part, root, styles)]


def _fixed_spans(paragraph: Paragraph) -> Iterator[tuple[int, int, Kind]]:
    at = 0
    for kind, segments in groupby(paragraph.segments, key=lambda segment: segment.kind):
        length = sum(len(segment.text) for segment in segments)
        if kind is not Kind.LITERAL:
            yield at, at + length, kind
        at += length


def _without(text: str, spans: list[tuple[int, int, Kind]]) -> str:
    edges = [0, *(edge for start, end, _ in spans for edge in (start, end)), len(text)]
    return "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


class WordFile:
    """Its methods take the text as it is now, which must still have a line for each paragraph."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._paragraphs = [
            (each.text, each.checked, each.fragment, list(_fixed_spans(each))) for each in _read(Package(data))[1]
        ]
        self.text = _BETWEEN.join(text for text, *_ in self._paragraphs)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WordFile) and self._data == other._data

    def __hash__(self) -> int:
        return hash(self._data)

    def _lines(self, text: str) -> list[str]:
        lines = text.split(_BETWEEN) if text or self._paragraphs else []
        if len(lines) != len(self._paragraphs) or any("\n" in line for line in lines):
            raise EmendoError("paragraphs cannot be added to a .docx or removed from it")
        return lines

    def prose(self, text: str) -> Prose:
        prose, start, displayed = Prose(text), 0, False
        for line, (old, checked, fragment, fixed) in zip(self._lines(text), self._paragraphs, strict=True):
            moved = changes(old, line) if fixed and line != old else []
            # A formula, a listing or a quotation, with at most a number beside it.
            display = not checked or (bool(fixed) and not any(map(str.isalpha, _without(old, fixed))))
            if display:
                prose.lead_into_display()
            prose.begin(fragment)
            if displayed and not (display or fragment):
                prose.follow_display(start)
            displayed = display
            done = start
            for a, b, kind in fixed if checked else ():
                shift = start + sum(len(x.new) - (x.end - x.start) for x in moved if x.end <= a)
                prose.keep(done, shift + a)
                done = shift + b
                if kind is Kind.STAND_IN:
                    prose.stand_in(shift + a, done)
                elif "\u2028" in old[a:b]:
                    prose.begin(fragment=True)
                else:
                    prose.show(old[a:b], shift + a, done)
            if checked:
                prose.keep(done, start + len(line))
            start += len(line) + len(_BETWEEN)
        return prose

    def to_bytes(self, text: str, track_changes: bool) -> bytes:
        if text == self.text:
            return self._data
        package = Package(self._data)
        roots, paragraphs = _read(package)
        write = Reviser(roots.values()).revise if track_changes else edit_directly
        changed = [(old, new) for old, new in zip(paragraphs, self._lines(text), strict=True) if old.text != new]
        try:
            for paragraph, line in changed:
                write(paragraph, line)
        except ValueError as error:
            raise EmendoError("a .docx cannot hold control characters") from error
        return package.rewritten({paragraph.part: roots[paragraph.part] for paragraph, _ in changed})
