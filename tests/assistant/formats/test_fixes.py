"""Any edit that the corrector could make, put through each format: the prose changes, and the markup does not."""

import re
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from emendo import Document, Memory, Settings, apply_suggestions
from emendo.advice import Adviser
from emendo.correction.finding import Finding
from emendo.correction.guards import Guard
from emendo.words import Edit, split_words

WORDS = ["the ", "cat ", "Dogs ", "run", " ", ", ", ". ", "\n", "\r\n", "\n\n", "12 ", "- "]
MARKUP = {
    "markdown": ["**", "*", "_", "**the cat**", "[", "](u)", "`x`", "# ", "\\*", "&amp;", "<b>", "[^1]", "$x$", "> "],
    "latex": ["\\emph{", "{", "}", "$", "$x$", "\\x ", "\\x", "\\it ", "%", "~", "--", "\\%", "\\item ", "\\footnote{"],
}
NEW = st.sampled_from([(), ("a",), ("runs",), (",",), (".",), ("!",), ("cat", "the"), (",", "and")])


def markup(text, syntax):
    if syntax == "latex":
        return re.findall(r"\\[A-Za-z]+|\\.|[{}$%~]|---?", text)
    tokens = [each for token in MarkdownIt().parse(text) for each in (token, *(token.children or ()))]
    return [(x.type, x.attrs, x.type == "code_inline" and x.content) for x in tokens if x.type != "text"]


@pytest.mark.parametrize("syntax", MARKUP)
@settings(max_examples=400)
@given(data=st.data())
def test_a_fix_never_touches_markup(syntax, data):
    text = "".join(data.draw(st.lists(st.sampled_from(WORDS * 2 + MARKUP[syntax]), max_size=12)))
    document, new = Document(text, syntax=syntax), data.draw(NEW)
    spans = sorted(span for sentence in document.sentences() for span in sentence.spans)
    assert all(a[1] <= b[0] for a, b in pairwise(spans))
    for sentence in document.sentences():
        words = split_words(sentence.text)
        edits = (Edit(i, j, new) for i in range(len(words)) for j in range(i, min(i + 3, len(words))) if new or j > i)
        for edit in filter(Guard(words).allows, edits):
            for found in Adviser(Settings(), Memory(), "'").advise(sentence, [Finding((edit,), "OTHER", 1.0)]):
                fixed = replace(document, text=apply_suggestions(text, [found]))
                assert markup(fixed.text, syntax) == markup(text, syntax), fixed.text
                assert any(a <= found.start <= found.end <= b for a, b in sentence.spans)


@pytest.mark.parametrize(
    ("syntax", "text", "edit", "expected"),
    [
        ("markdown", "It is **un**lockd.", Edit(2, 3, ("unlocked",)), "It is **un**locked."),
        ("markdown", "**However** it ran.", Edit(1, 1, (",",)), "**However**, it ran."),
        ("markdown", "She is [teacher](u).", Edit(2, 2, ("a",)), "She is a [teacher](u)."),
        ("markdown", "- Why she\n  can't go?", Edit(1, 3, ("can't", "she")), "- Why can't\n  she go?"),
        ("markdown", "See **the** the cat.", Edit(1, 2, ()), None),
        ("markdown", "It is a `int` here.", Edit(2, 3, ("an",)), None),
        ("markdown", "# Results of the second trial of the drug", Edit(8, 8, (".",)), None),
        ("markdown", "To start it you can run this\n\n    go", Edit(7, 7, (".",)), None),
        ("latex", "There are two ways to do this\\begin{itemize}", Edit(7, 7, (".",)), None),
        ("markdown", "- apples and pears", Edit(0, 1, ("Apples",)), None),
        ("plain", "- Add new option", Edit(1, 1, ("a",)), None),
        ("plain", "- a trip to london", Edit(3, 4, ("London",)), "- a trip to London"),
        ("latex", "It \\emph{go}\\footnote{So.} on.", Edit(1, 2, ("goes",)), "It \\emph{goes}\\footnote{So.} on."),
        ("latex", "See the~the cat.", Edit(2, 3, ()), "See the~cat."),
    ],
)
def test_where_a_fix_lands(syntax, text, edit, expected):
    sentence = Document(text, syntax=syntax).sentences()[0]
    found = Adviser(Settings(), Memory(), "'").advise(sentence, [Finding((edit,), "OTHER", 1.0)])
    assert apply_suggestions(text, found) == (expected or text)
