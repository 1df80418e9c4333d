"""Say what a suggestion does and why, in words that a learner can follow."""

from emendo.resources import note_on

_MARKS = {",": "comma", ".": "period", ";": "semicolon", ":": "colon", "?": "question mark", "-": "hyphen"}
_MARKS |= {"!": "exclamation mark", "'": "apostrophe", "’": "apostrophe"}


def _action(old: str, new: str) -> str:
    if not old:
        mark = _MARKS.get(new)
        return f"Add {'an' if mark[0] in 'ae' else 'a'} {mark}." if mark else f"Add “{new}”."
    if not new:
        return f"Remove the {_MARKS[old]}." if old in _MARKS else f"Remove “{old}”."
    return f"Write “{new}” instead of “{old}”."


def explain(tag: str, old: str, new: str, why: str | None = None) -> str:
    note = {"why": why} if why else note_on(tag)
    old, new = " ".join(old.split()), " ".join(new.split())
    case = "missing" if not old else "extra" if not new else "case" if old.lower() == new.lower() else "why"
    if {old.lower(), new.lower()} == {"a", "an"}:
        case = "sound"
    return f"{_action(old, new)} {note.get(case, note['why'])}"


def explain_dialect(old: str, new: str, dialect: str) -> str:
    return f"{_action(old, new)} That is the {dialect.title()} spelling, which you chose in the settings."


def explain_mixing(old: str, new: str) -> str:
    return f"This text has both “{old}” and “{new}”. Each is right, but one text should keep to one spelling."
