import pytest
from hypothesis import given
from hypothesis import strategies as st

from emendo import Document, Rewriter, Settings, apply_suggestions
from emendo.models.recipe.score_spoken import keeps_its_number
from emendo.suggestion import Suggestion


def spoken(text, syntax="plain", **settings):
    edits = Rewriter().rewrite(Document(text, syntax=syntax), "spoken", settings=Settings(**settings))
    return apply_suggestions(text, edits)


@pytest.mark.parametrize(
    ("written", "tag", "said"),
    [
        ("1,204,000", "CARDINAL", "one million two hundred four thousand"),
        ("-4", "CARDINAL", "minus four"),
        ("10-12", "CARDINAL", "ten to twelve"),
        ("007", "CARDINAL", "o o seven"),
        ("3.05", "DECIMAL", "three point o five"),
        ("1999.5", "DECIMAL", "one thousand nine hundred ninety nine point five"),
        ("22nd", "ORDINAL", "twenty second"),
        ("3/4", "FRACTION", "three quarters"),
        ("2½", "FRACTION", "two and a half"),
        ("1.2.10", "DIGIT", "one dot two dot ten"),
        ("4 July 1905", "DATE", "the fourth of July nineteen o five"),
        ("Nov. 3, 2008", "DATE", "November third two thousand eight"),
        ("2016-03-02", "DATE", "the second of March twenty sixteen"),
        ("25/12/1900", "DATE", "the twenty fifth of December nineteen hundred"),
        ("03/04/2020", "DATE", "o three o four twenty twenty"),
        ("1914–18", "DATE", "nineteen fourteen to eighteen"),
        ("1960s", "DATE", "nineteen sixties"),
        ("9:05 p.m.", "TIME", "nine o five P M"),
        ("7:00", "TIME", "seven o'clock"),
        ("$1.01", "MONEY", "one dollar and one cent"),
        ("£0.50", "MONEY", "fifty pence"),
        ("€6.5m", "MONEY", "six point five million euros"),
        ("$5-10 billion", "MONEY", "five to ten billion dollars"),
        ("1 ft", "MEASURE", "one foot"),
        ("12.5%", "MEASURE", "twelve point five percent"),
        ("−3 °C", "MEASURE", "minus three degrees Celsius"),
        ("9.8 m/s²", "MEASURE", "nine point eight meters per second squared"),
        ("40 km²", "MEASURE", "forty square kilometers"),
        ("(555) 010-4477", "TELEPHONE", "five five five o one o four four seven seven"),
        ("jo@example.org", "ELECTRONIC", "jo at example dot org"),
        ("BBC", "LETTERS", "B B C"),
        ("&", "VERBATIM", "and"),
    ],
)
def test_each_class(written, tag, said):
    [edit] = Rewriter().rewrite(f"We wrote {written} there.", "spoken")
    assert (edit.start, edit.end, edit.tag, edit.replacements) == (9, 9 + len(written), tag, (said,))
    assert said in edit.message


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("12 of us took a 5 km walk.", "Twelve of us took a five kilometer walk."),
        ("Dr. Lee is at 221 Baker St.", "Doctor Lee is at two twenty one Baker Street."),
        ("On the 5th of May she left the U.S.", "On the fifth of May she left the U S."),
        ("Henry VIII missed World War II, as did I.", "Henry the eighth missed World War two, as did I."),
        ("NASA sold MP3s.", "NASA sold M P threes."),
        ("It is the H2O.", "It is the H two O."),
        ("Pay with a no. 5 card, or say no.", "Pay with a number five card, or say no."),
        ("They cost 1,2 or 3,45 each.", "They cost one,two or three,forty five each."),
        ("Il a acheté 12 pommes hier soir avec elle.", "Il a acheté 12 pommes hier soir avec elle."),
    ],
)
def test_in_context(written, said):
    assert spoken(written) == said


def test_units_follow_the_dialect():
    assert spoken("Walk 3 km.", dialect="british") == "Walk three kilometres."


def test_markup_and_line_breaks_stay():
    assert spoken("Run `x = 12` on **4\r\nJuly**, [page 7](a/9.md).", "markdown") == (
        "Run `x = 12` on **the fourth of\r\nJuly**, [page seven](a/9.md)."
    )
    assert spoken(r"We saw 3 of $x^2$ in \ref{t2}, and 5\%.", "latex") == r"We saw three of $x^2$ in \ref{t2}, and 5\%."


def test_an_unknown_mode_is_named():
    with pytest.raises(ValueError, match="not 'sung'"):
        Rewriter().rewrite("Hello.", "sung")


@pytest.mark.parametrize(("said", "right"), [("twelve hundred five", True), ("twelve fifty", False), ("twelve", False)])
def test_the_listener_hears_a_wrong_number(said, right):
    assert keeps_its_number("1205", Suggestion(0, 4, "CARDINAL", (said,), 1.0, "")) == right


FIGURES = st.one_of(st.integers(0, 2100).map(str), st.integers(0, 10**17).map("{:,}".format), st.just("05"))
JOINS = st.sampled_from([" ", ".", ":", "-", "/", ", ", " $", "% ", " km ", "th ", " May ", " pm "])


@given(st.lists(st.tuples(JOINS, FIGURES), min_size=1, max_size=4))
def test_every_digit_is_said_and_can_be_heard_back(parts):
    text = "It was " + "".join(join + figure for join, figure in parts) + " then."
    edits = Rewriter().rewrite(text, "spoken")
    assert not any(map(str.isdigit, apply_suggestions(text, edits)))
    assert all(keeps_its_number(text, edit) for edit in edits)
