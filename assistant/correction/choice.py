"""Choose among judged edits, so that each suggestion is whole and any of them can be accepted without the others."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from emendo.words import Edit, narrowed

PLAUSIBLE = 0.08  # an edit this likely counts as the other half of a move
_OFFERED = 0.15  # and one this likely is offered as a second choice
_MOVE_REACH = 5
_REPEATABLE = frozenset("a an the , . - of in to for on at".split())  # one may well go here and come there
Needed = Callable[[Edit], float]  # the confidence that an edit needs


@dataclass(frozen=True)
class Choice:
    edit: Edit
    confidence: float
    lead: Edit | None  # the part that gives it its tag; None where two halves made a reordering
    others: tuple[Edit, ...] = ()


def clash(a: Edit, b: Edit) -> bool:
    return (a.start < b.end and b.start < a.end) or a.start == b.start


def _are_alike(words: Sequence[str], a: Edit, b: Edit) -> bool:
    """Whether two edits give the same sentence, as dropping either word of "the the" does."""
    start, end = min(a.start, b.start), max(a.end, b.end)
    first, second = ([*words[start : edit.start], *edit.new, *words[edit.end : end]] for edit in (a, b))
    return first == second


def _gained(words: Sequence[str], edit: Edit) -> set[str]:
    return {word.lower() for word in edit.new} - {word.lower() for word in words[edit.start : edit.end]} - _REPEATABLE


def _lost(words: Sequence[str], edit: Edit) -> set[str]:
    return {word.lower() for word in words[edit.start : edit.end]} - {word.lower() for word in edit.new} - _REPEATABLE


def _is_move(words: Sequence[str], a: Edit, b: Edit) -> bool:
    """Whether one edit writes a word that the other takes away nearby."""
    near = max(a.start, b.start) - min(a.end, b.end) <= _MOVE_REACH
    uneven = any(len(edit.new) != edit.end - edit.start for edit in (a, b))
    return near and uneven and bool(_gained(words, a) & _lost(words, b) or _gained(words, b) & _lost(words, a))


def _is_half(words: Sequence[str], edit: Edit, chosen: Sequence[Edit], plausible: Sequence[Edit]) -> bool:
    """Whether `edit` is one half of a move whose other half was not chosen."""
    if any(other != edit and _is_move(words, edit, other) for other in chosen):
        return False
    if not edit.new:  # the word is to go elsewhere, not away
        return any(
            (_is_move(words, edit, other) and not clash(edit, other)) or (clash(edit, other) and _is_swap(words, other))
            for other in plausible
        )
    nearby = {word.lower() for word in words[max(edit.start - 2, 0) : edit.end + 2]}
    return edit.start == edit.end and bool(_gained(words, edit) & nearby)  # "can I can"


def _is_swap(words: Sequence[str], edit: Edit) -> bool:
    return len(edit.new) > 1 and sorted(map(str.lower, edit.new)) == sorted(
        map(str.lower, words[edit.start : edit.end])
    )


def _are_linked(words: Sequence[str], a: Edit, b: Edit) -> bool:
    """Moves are linked. So are neighbours that share a space, unless both just put words for words."""
    sides = [side for edit in (a, b) for side in (edit.new, words[edit.start : edit.end])]
    words_for_words = all(side and side[0][0].isalpha() and side[-1][-1].isalpha() for side in sides)
    return (a.end == b.start and not words_for_words) or _is_move(words, a, b)


def _joined(words: Sequence[str], parts: Sequence[Choice]) -> Choice | None:
    start, end = parts[0].edit.start, parts[-1].edit.end
    new = list(words[start:end])
    for part in reversed(parts):
        new[part.edit.start - start : part.edit.end - start] = part.edit.new
    edit = narrowed(words[start:end], new, start)
    if edit is None:
        return None
    lead = None if _is_swap(words, edit) else max(parts, key=lambda part: part.confidence).lead
    return Choice(edit, min(part.confidence for part in parts), lead)


def _neighbourhoods(edits: Iterable[Edit]) -> list[list[Edit]]:
    """Edits in groups too far apart to affect each other, so that a huge sentence takes linear time."""
    found: list[list[Edit]] = []
    reach = -1
    for edit in sorted(edits):
        if edit.start > reach:
            found.append([])
        found[-1].append(edit)
        reach = max(reach, edit.end + _MOVE_REACH)
    return found


def _choose_among(words: Sequence[str], judged: Mapping[Edit, float], needed: Needed) -> list[Choice]:
    plausible = sorted(judged, key=lambda edit: -judged[edit])
    chosen: list[Edit] = []
    for edit in plausible:
        if judged[edit] >= needed(edit) and not any(clash(edit, x) or _are_alike(words, edit, x) for x in chosen):
            chosen.append(edit)
    groups: list[list[Choice]] = []
    for edit in sorted(edit for edit in chosen if not _is_half(words, edit, chosen, plausible)):
        others = tuple(
            other for other in plausible if other != edit and other[:2] == edit[:2] and judged[other] >= _OFFERED
        )
        linked = (i for i, group in enumerate(groups) if any(_are_linked(words, part.edit, edit) for part in group))
        first = next(linked, len(groups))
        groups[first:] = [
            [*(part for group in groups[first:] for part in group), Choice(edit, judged[edit], edit, others[:2])]
        ]
    return [choice for group in groups if (choice := group[0] if len(group) == 1 else _joined(words, group))]


def choose(words: Sequence[str], judged: Mapping[Edit, float], needed: Needed) -> list[Choice]:
    """The surest of the plausible edits that do not clash, in order, with linked ones made one."""
    return [
        choice
        for edits in _neighbourhoods(judged)
        for choice in _choose_among(words, {edit: judged[edit] for edit in edits}, needed)
    ]
