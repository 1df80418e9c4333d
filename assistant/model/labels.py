"""The tagger's edit labels. One label, on an edit's first word, says the whole edit.

A label reads `DROP|WORDS|CHANGE`: drop so many words, write these, then change what follows.
"1|in|" replaces a word with "in", "0|the|" puts "the" before it, "0||plural" inflects it, and
"1|.|capital" ends a sentence and begins the next.
"""

from collections.abc import Iterator, Sequence

from emendo.inflection import FORMS, inflect
from emendo.words import Edit, capitalized, narrowed

OTHER = "other"  # an edit that no label says: the writer's job
INSIDE = "inside"  # a later word of an edit
SPELL = "spell"  # the speller's job
SPECIAL = (OTHER, INSIDE, SPELL)

_SWAPS = {f"swap {a} {b}": (a, b) for a in (1, 2, 3) for b in (1, 2, 3)}
_CHANGES = ("capital", "lower", "upper", *FORMS, "join", *_SWAPS, "+ly", "-ly", "+'s", "s>'s", "'s>s", "'s>")


def _change_word(word: str, change: str) -> str | None:
    if change in ("capital", "lower", "upper"):
        return {"capital": capitalized(word), "lower": word.lower(), "upper": word.upper()}[change]
    if change in FORMS:
        form = inflect(word.lower(), change)
        return capitalized(form) if form and word[0].isupper() else form
    if change.startswith("+"):
        return word + change[1:]
    old, new = (change[1:], "") if change.startswith("-") else change.split(">")
    return word.removesuffix(old) + new if word.endswith(old) and word != old else None


def _change(rest: Sequence[str], change: str) -> tuple[int, tuple[str, ...]] | None:
    """How many words of `rest` the change takes, and what it makes of them."""
    if not change:
        return 0, ()
    if change == "join":
        return (2, (rest[0] + rest[1],)) if len(rest) > 1 else None
    if change in _SWAPS:
        a, b = _SWAPS[change]
        return (a + b, (*rest[a : a + b], *rest[:a])) if len(rest) >= a + b else None
    word = _change_word(rest[0], change) if rest else None
    return (1, (word,)) if word else None


def apply_label(words: Sequence[str], at: int, label: str) -> Edit | None:
    """The edit that `label` on word `at` stands for, if it fits there and changes anything."""
    if label in SPECIAL:
        return None
    count, written, change = label.split("|")
    kept = at + int(count)
    changed = _change(words[kept : kept + 6], change)
    if changed is None or kept > len(words):
        return None
    new = [*written.split(), *changed[1]]
    if written and at < len(words) and words[at][0].isupper() and (at == 0 or words[at - 1] in '.!?"'):
        new[0] = capitalized(new[0])
    return narrowed(words[at : kept + changed[0]], new, at)


def labels_for(words: Sequence[str], edit: Edit) -> Iterator[str]:
    """Every label that stands for `edit`, the most general first."""
    length = edit.end - edit.start
    for change in (*_CHANGES, ""):
        taken = sum(_SWAPS[change]) if change in _SWAPS else {"": 0, "join": 2}.get(change, 1)
        made = 1 if change == "join" else taken
        if taken <= length and made <= len(edit.new):
            written = " ".join(edit.new[: len(edit.new) - made])
            for spelled in dict.fromkeys((written[:1].lower() + written[1:], written)):
                label = f"{length - taken}|{spelled}|{change}"
                if "|" not in spelled and apply_label(words, edit.start, label) == edit:
                    yield label
