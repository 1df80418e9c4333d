"""Write changes into a paragraph's runs, directly or as revisions. Each letter keeps its formatting."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count, groupby

from rapidfuzz.distance import Levenshtein

from emendo.errors import EmendoError
from emendo.formats.prose import Kind
from emendo.word.changes import Change, changes, whole
from emendo.word.package import Element, local, named
from emendo.word.paragraphs import Paragraph

AUTHOR = "Emendo"
Place = tuple[Element, int]  # a text node, and a position in it


def _set_text(node: Element, text: str) -> None:
    node.text = text
    node.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")


def _parent(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent


class _Letters:
    """Where each character of a paragraph is stored; None for one that must not change."""

    def __init__(self, paragraph: Paragraph) -> None:
        self.text = paragraph.text
        self._places: list[Place | None] = [
            (segment.node, i) if segment.kind is Kind.LITERAL else None
            for segment in paragraph.segments
            for i in range(len(segment.text))
        ]

    def is_free(self, start: int, end: int) -> bool:
        return None not in self._places[start:end]

    def _refusal(self, change: Change) -> EmendoError:
        words = " ".join(self.text[max(change.start - 20, 0) : change.end + 20].split())
        return EmendoError(f"a change near “{words}” would alter a field, a formula or the layout")

    def removed(self, change: Change) -> list[Place]:
        if not self.is_free(change.start, change.end):
            raise self._refusal(change)
        return [place for place in self._places[change.start : change.end] if place]

    def gap(self, change: Change) -> Place:
        """Where an insertion goes: after the character before it, unless that would lengthen a link."""
        before = self._places[change.start - 1] if change.start else None
        after = self._places[change.start] if change.start < len(self._places) else None
        if before and not (after and local(_parent(_parent(before[0]))) == "hyperlink"):
            return before[0], before[1] + 1
        if after is None:
            raise self._refusal(change)
        return after

    def added(self, change: Change) -> list[tuple[Element, str]]:
        """The new text in parts, each with the node whose formatting it takes."""
        old = self.removed(change)
        if not old:
            return [(self.gap(change)[0], change.new)]
        owners = [
            (old[max(step.src_start - 1, 0) if step.tag == "insert" else step.src_start + i][0], letter)
            for step in Levenshtein.opcodes(self.text[change.start : change.end], change.new)
            for i, letter in enumerate(change.new[step.dest_start : step.dest_end])
        ]
        return [(node, "".join(c for _, c in part)) for node, part in groupby(owners, key=lambda owner: owner[0])]


def _stretches(places: list[Place]) -> Iterator[tuple[Element, int, int]]:
    for node, group in groupby(places, key=lambda place: place[0]):
        positions = [position for _, position in group]
        yield node, positions[0], positions[-1] + 1


def edit_directly(paragraph: Paragraph, new: str) -> None:
    letters = _Letters(paragraph)
    for change in reversed(changes(letters.text, new)):
        added = dict(letters.added(change))
        stretches = list(_stretches(letters.removed(change)))
        if not stretches:
            node, position = letters.gap(change)
            stretches = [(node, position, position)]
        for node, start, end in stretches:
            text = node.text or ""
            _set_text(node, text[:start] + added.get(node, "") + text[end:])


class Reviser:
    def __init__(self, roots: Iterable[Element]) -> None:
        used = (element.get(named(root, "id"), "") for root in roots for element in root.iter("{*}*"))
        self._ids = map(str, count(1 + max((int(x) for x in used if x.isdecimal()), default=0)))
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def _revision(self, near: Element, name: str) -> Element:
        values = {"id": next(self._ids), "author": AUTHOR, "date": self._date}
        return near.makeelement(named(near, name), {named(near, key): value for key, value in values.items()})

    def _run_like(self, node: Element, text: str, keep_history: bool) -> Element:
        run = node.makeelement(named(node, "r"), dict(_parent(node).attrib) if keep_history else {})
        if (properties := _parent(node).find("{*}rPr")) is not None:
            run.append(deepcopy(properties))
            for earlier in run[0].findall("{*}rPrChange"):
                if keep_history:
                    earlier.set(named(earlier, "id"), next(self._ids))
                else:
                    run[0].remove(earlier)
        run.append(node.makeelement(named(node, "t")))
        _set_text(run[-1], text)
        return run

    def _split(self, node: Element, position: int) -> Element:
        """Move all that follows `position` in the node's run to a new run, which is returned."""
        text = node.text or ""
        rest = self._run_like(node, text[position:], keep_history=True)
        rest.extend(list(node.itersiblings()))
        _set_text(node, text[:position])
        _parent(node).addnext(rest)
        return rest

    def _insert_after(self, anchor: Element, insertion: Element) -> None:
        """One insertion cannot lie in another, so someone else's is cut in two."""
        while local(outer := _parent(anchor)) in ("ins", "moveTo"):
            rest = outer.makeelement(outer.tag, dict(outer.attrib) | {named(outer, "id"): next(self._ids)})
            rest.extend(list(anchor.itersiblings()))
            outer.addnext(rest)
            anchor = outer
        anchor.addnext(insertion)

    def _revise(self, letters: _Letters, change: Change) -> None:
        runs = [self._run_like(node, text, keep_history=False) for node, text in letters.added(change)]
        anchor = None
        for node, start, end in _stretches(letters.removed(change)):
            self._split(node, end)
            gone, anchor = self._split(node, start), self._revision(node, "del")
            gone[-1].tag = named(node, "delText")
            gone.addprevious(anchor)
            anchor.append(gone)
        if anchor is None:
            node, position = letters.gap(change)
            self._split(node, position)
            anchor = _parent(node)
        if runs:
            insertion = self._revision(anchor, "ins")
            insertion.extend(runs)
            self._insert_after(anchor, insertion)

    def revise(self, paragraph: Paragraph, new: str) -> None:
        letters = _Letters(paragraph)
        root = next(paragraph.segments[0].node.iterancestors("{*}p"))
        empty_before = {node for node in root.iter("{*}t") if not node.text}
        for change in reversed(whole(letters.text, changes(letters.text, new), letters.is_free)):
            self._revise(letters, change)
        for node in [node for node in root.iter("{*}t") if not node.text and node not in empty_before]:
            while local(node) in ("t", "r", "ins", "moveTo") and all(local(child) == "rPr" for child in node):
                parent = _parent(node)
                parent.remove(node)
                node = parent
