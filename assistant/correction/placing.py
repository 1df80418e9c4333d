"""Turn an edit to words into an edit to characters, keeping the writer's own spacing, line breaks and apostrophes."""

from collections.abc import Sequence
from itertools import pairwise

from emendo.words import Edit, Word, needs_space

_CLOSING = frozenset(",.;:!?)]%")


def _holds_next(words: Sequence[Word], at: int) -> bool:
    """Whether word `at` is an opening mark or a dash that was typed hard against what follows."""
    mark = words[at].text
    if words[at + 1].spaced or mark[-1].isalnum() or mark[-1] in _CLOSING:
        return False
    return words[at].spaced or mark not in "\"'"


def _holds_previous(words: Sequence[Word], at: int) -> bool:
    mark = words[at].text
    if not mark:
        return True
    opens = mark in "([$£€" or (mark in "\"'" and words[at + 1].text[:1].isalnum() and not words[at + 1].spaced)
    return not (words[at].spaced or mark[0].isalnum() or opens)


def _spaces(words: Sequence[Word], edit: Edit) -> list[bool]:
    """Whether white space goes before each new word, and after the last."""
    opened = edit.start == 0 or _holds_next(words, edit.start - 1)
    closed = _holds_previous(words, edit.end)
    if not edit.new:
        return [not (opened or closed)]
    return [
        not opened and needs_space("word", edit.new[0]),
        *(needs_space(left, right) for left, right in pairwise(edit.new)),
        not closed and needs_space(edit.new[-1], "word"),
    ]


def edited(words: Sequence[Word], edit: Edit) -> list[Word]:
    """The words after `edit`, spaced as its replacement would be. New words have no span in the original."""
    at, after = words[edit.start].start, words[edit.end]
    *spaces, last = _spaces(words, edit)
    if _is_one_for_one(words, edit):
        spaces, last = [words[edit.start].spaced], after.spaced
    new = [Word(text, at, at, spaced) for text, spaced in zip(edit.new, spaces, strict=True)]
    result = [*words[: edit.start], *new, after._replace(spaced=last), *words[edit.end + 1 :]]
    return [result[0]._replace(spaced=bool(result[0].text)), *result[1:]]


def _is_one_for_one(words: Sequence[Word], edit: Edit) -> bool:
    """Whether a word takes the place of a word, or a mark of a mark, so that the spacing stays."""
    if not edit.end - edit.start == len(edit.new) == 1:
        return False
    old, new = words[edit.start].text, edit.new[0]
    return "-" not in (old, new) and old[0].isalpha() == new[0].isalpha()


def _breaks(gap: str) -> bool:
    return not gap.replace("\u00a0", " ").isprintable()


def _gaps(had: list[str], wanted: list[bool]) -> list[str] | None:
    """Deal the old gaps out to the new places. None if a line break or a tab would be lost."""
    spare = [gap for gap in had if gap]
    while len(spare) > sum(wanted):
        plain = [gap for gap in spare if not _breaks(gap)]
        if not plain:
            return None
        del spare[max(i for i, gap in enumerate(spare) if gap in plain)]
    spare += [" "] * (sum(wanted) - len(spare))
    return [spare.pop(0) if space else "" for space in wanted]


def place(
    sentence: str, words: Sequence[Word], edit: Edit, apostrophe: str, spaces: list[bool] | None = None
) -> tuple[int, int, str] | None:
    """The span of `sentence` to replace, and its replacement. `spaces` is worked out if it is not known."""
    old = words[edit.start : edit.end]
    typed = {word.text: sentence[word.start : word.end] for word in old}
    curly = any("’" in text for text in typed.values())
    new = [typed.get(text, text.replace("'", "’" if curly else apostrophe)) for text in edit.new]
    if _is_one_for_one(words, edit):
        return old[0].start, old[0].end, new[0]

    start, end = words[edit.start - 1].end if edit.start else words[0].start, words[edit.end].start
    edges = [start, *(edge for word in old for edge in (word.start, word.end)), end]
    had = [sentence[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)]
    gaps = _gaps(had, spaces or _spaces(words, edit))
    if gaps is None:
        return None
    text = "".join(gap + word for gap, word in zip(gaps, [*new, ""], strict=True))
    if gaps[0] == had[0]:
        start, text = start + len(had[0]), text[len(had[0]) :]
    if gaps[-1] == had[-1] and end - start >= len(had[-1]) and text.endswith(had[-1]):
        end, text = end - len(had[-1]), text.removesuffix(had[-1])
    return start, end, text
