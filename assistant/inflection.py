"""The forms of nouns, verbs and adjectives, from LemmInflect's table."""

import gzip
from collections import defaultdict

from emendo.package_data import package_file
from emendo.parallel import once

_COLUMNS = {
    "noun": ("singular", "plural"),
    "verb": ("base", "past", "participle", "ing", "third"),
    "adj": ("positive", "comparative", "superlative"),
}
FORMS = ("plural", "singular", "third", "base", "past", "ing", "participle", "comparative", "superlative", "positive")


@once
def _paradigms() -> dict[str, list[str]]:
    """Each form's lines of the table, left unparsed to keep them small."""
    lines: dict[str, list[str]] = defaultdict(list)
    table = gzip.decompress(package_file("lemminflect", "resources/infl_lu.csv.gz").read_bytes())
    for line in table.decode("utf-8").splitlines():
        lemma, kind, *forms = line.split(",")
        if kind in _COLUMNS and lemma.islower():
            for form in {lemma, *"/".join(forms).split("/")} - {""}:
                lines[form].append(line)
    return dict(lines)


def inflect(word: str, form: str) -> str | None:
    """`word`, in lower case, in another form: ("went", "third") gives "goes"."""
    for line in _paradigms().get(word, ()):
        lemma, kind, *others = line.split(",")
        forms = dict(zip(_COLUMNS[kind], [lemma, *others], strict=False))
        if form in forms:
            found = (forms[form] or forms.get("past", "")).split("/")[0]
            if found and found != word:
                return found
    return None


def lemmas(word: str) -> set[tuple[str, str]]:
    """Each (lemma, "noun" | "verb" | "adj") that the lower-case `word` can be a form of."""
    return {(line.split(",")[0], line.split(",")[1]) for line in _paradigms().get(word, ())}
