"""Read a part's paragraphs as Word shows them with every revision accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from emendo.formats.prose import Kind
from emendo.word.package import Element, local, named

# Drawings are passed over with their text boxes, which a file holds twice: as a shape, and as a fallback.
_UNSEEN = frozenset("del moveFrom pPr rPr sdtPr drawing pict object AlternateContent".split())
_SYMBOLS = {"tab": "\t", "ptab": "\t", "br": "\u2028", "cr": "\u2028", "noBreakHyphen": "-"}
_ONE_LINE = str.maketrans("\r\n\u2029\ufdd0\ufdd1", "     ")
_CODE = re.compile(r"\b(?:code|verbatim|source text|preformatted|macro text|html (?:keyboard|typewriter))\b")
_CODE_FONT = re.compile(r"consolas|menlo|monaco|\bmono\b|\bcode\b", re.IGNORECASE)
_NOT_OURS = re.compile(r"\b(?:quote|quotations?|block text|signature|bibliography|toc \d)\b")
_FRAGMENT = re.compile(r"\b(?:heading|title|subtitle|caption|list)\b")


class Segment(NamedTuple):
    text: str
    kind: Kind
    node: Element


@dataclass
class Paragraph:
    part: str
    checked: bool
    fragment: bool
    segments: list[Segment] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(segment.text for segment in self.segments)


def _value(parent: Element, path: str, attribute: str = "val") -> str | None:
    """A property's value: None if it is not there, and "" if it is there with none."""
    found = parent.find("/".join(f"{{*}}{step}" for step in path.split("/")))
    return None if found is None else found.get(named(found, attribute), "")


def _is_on(parent: Element, path: str) -> bool:
    return _value(parent, path) not in (None, "0", "false", "off")


def style_names(styles: Element | None) -> dict[str, str]:
    """Each style's name, with the names of those that it is based on. Identifiers are translated; names are not."""
    by_id = {x.get(named(x, "styleId"), ""): x for x in (() if styles is None else styles.iterchildren("{*}style"))}
    names = {}
    for key, style in by_id.items():
        chain = [style]
        while len(chain) < 10 and (base := _value(chain[-1], "basedOn")) in by_id:
            chain.append(by_id[base])
        names[key] = "; ".join(_value(each, "name") or "" for each in chain).lower()
    return names


class _Reader:
    def __init__(self, part: str, styles: dict[str, str]) -> None:
        self._part, self._styles = part, styles
        self._fields = 0  # a field, such as a table of contents, may run over many paragraphs

    def _is_opaque(self, element: Element) -> bool:
        """Whether what the element holds is not the writer's prose, or is made anew by Word."""
        name = local(element)
        if name == "sdt":
            marks = ("dataBinding", "showingPlcHdr", "citation", "bibliography", "docPartObj", "lock")
            return any(_value(element, f"sdtPr/{mark}") is not None for mark in marks)
        if name != "r" or element.find("{*}rPr") is None:
            return name == "fldSimple"
        return bool(
            _CODE.search(self._styles.get(_value(element, "rPr/rStyle") or "", ""))
            or _CODE_FONT.search(_value(element, "rPr/rFonts", "ascii") or "")
            or _is_on(element, "rPr/noProof")
            or _value(element, "rPr/vertAlign") in ("superscript", "subscript")
        )

    def _segments(self, parent: Element, opaque: bool) -> Iterator[Segment]:
        for element in parent:
            name = local(element)
            if name == "fldChar":
                step = {"begin": 1, "end": -1}.get(element.get(named(element, "fldCharType"), ""), 0)
                self._fields = max(self._fields + step, 0)
            elif name in _UNSEEN or (name == "t" and _is_on(parent, "rPr/vanish")):
                continue
            elif name == "t":
                kind = Kind.STAND_IN if opaque or self._fields else Kind.LITERAL
                yield Segment((element.text or "").translate(_ONE_LINE), kind, element)
            elif name in _SYMBOLS:
                yield Segment(_SYMBOLS[name], Kind.SYMBOL, element)
            elif name in ("oMath", "sym", "ruby"):
                text = "".join(node.text or "" for node in element.iter("{*}t")).translate(_ONE_LINE)
                yield Segment(text or "□", Kind.STAND_IN, element)
            else:
                yield from self._segments(element, opaque or self._is_opaque(element))

    def paragraphs(self, parent: Element, opaque: bool = False, cell: bool = False) -> Iterator[Paragraph]:
        for element in parent:
            name = local(element)
            if name == "p":
                style = self._styles.get(_value(element, "pPr/pStyle") or "", "")
                listed = any(_value(element, f"pPr/{mark}") is not None for mark in ("numPr", "outlineLvl"))
                note = local(parent) in ("footnote", "endnote")
                segments = [segment for segment in self._segments(element, opaque) if segment.text]
                checked = not (_NOT_OURS.search(style) or _CODE.search(style))
                yield Paragraph(self._part, checked, cell or listed or note or bool(_FRAGMENT.search(style)), segments)
            elif name not in _UNSEEN and not (name == "tr" and _value(element, "trPr/del") is not None):
                yield from self.paragraphs(element, opaque or self._is_opaque(element), cell or name == "tc")


def read_paragraphs(part: str, root: Element, styles: dict[str, str]) -> list[Paragraph]:
    """Those that have any text."""
    return [paragraph for paragraph in _Reader(part, styles).paragraphs(root) if paragraph.text.strip()]
