import pytest

from emendo import Document, EmendoError


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A **bold**, *slanted* and ~~gone~~ **un**done word.", ["A bold, slanted and gone undone word."]),
        ("Run `teh x`. Then $a_1$ is $5 or $10.", ["Run Zed.", "Then Zed is $5 or $10."]),
        ("See [the *guide*](http://x.org/teh 'Teh') or <http://x.org>.", ["See the guide or Zed."]),
        ("See [one][a], [a] and [a][].\n\n[a]: /teh", ["See one, Zed and Zed."]),
        ("A [![teh](a.png)](b) badge and ![teh *x*](c.png) here.", ["A Zed badge and Zed here."]),
        ("It runs\nover two lines.", ["It runs\nover two lines."]),
        ("# Title #\n\nTitle\n=====\n\n- [x] one\n  two\n1. three", ["Title", "Title", "one\n  two", "three"]),
        ("| a \\| b | a |\n|---|---|\n| | `c` d |", ["a | b", "a", "Zed d"]),
        ("---\ntitle: teh\n---\nText.", ["Text."]),
        ("+++\ntitle = 'teh'\n\nb = 1\n+++\n\nText.", ["Text."]),
        ("```\nteh\n```\n\n    teh\n\n$$\nteh\n$$\n\n<div>\nteh\n</div>", []),
        ("> Their words\nand more.\n\nMine.", ["Mine."]),
        ("One[^1] as in [see @lee, p. 3].\n\n[^1]: A note.", ["One as in [2].", "A note."]),
        ("Press <kbd>Teh *x*</kbd> <b>now</b> &amp; 2 \\* 3.", ["Press Zed now & 2 * 3."]),
        ("Use {{ teh }}, [[Teh page]] and :tada: here.", ["Use Zed, Zed and Zed here."]),
        ("snake_case_name and a * b", ["snake_case_name and a * b"]),
        ("A.\n\n<!-- emendo: off -->\nB.\n\n# C\n<!-- emendo: on -->\n\nD.", ["A.", "D."]),
        ("One <!-- emendo:off -->two<!-- emendo:on --> three.", ["One", "three."]),
        ("`<!-- emendo: off -->` is how.", ["Zed is how."]),
        ("Dear Ann,\nthanks a lot.\n\nBest,\nbob", ["Dear Ann,", "thanks a lot."]),
        ("We get\n\n$$\na\n$$\n\nwhere it holds.\n\nso.", ["We get", "Zed where it holds.", "so."]),
        ("We get\n$$a$$\nhere.", ["We get\nZed\nhere."]),
        ("::: note\nMind it.\n:::", ["Mind it."]),
    ],
)
def test_only_prose_is_read(text, expected, newline):
    sentences = Document(text.replace("\n", newline), syntax="markdown").sentences()
    assert [sentence.text.replace(newline, "\n") for sentence in sentences] == expected


@pytest.mark.parametrize("opening", ["> ", "- ", "["])
def test_deep_nesting_is_refused(opening):
    with pytest.raises(EmendoError, match="nested deeper"):
        Document(opening * 5000 + "deep", syntax="markdown").sentences()
