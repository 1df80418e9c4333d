import pytest
from hypothesis import given
from hypothesis import strategies as st

from emendo import Document

WRAPPED = "The committee met on Tuesday to talk about the new library in\r\nLondon and its budget."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dr. Lee left. She ran!  Why?", ["Dr. Lee left.", "She ran!", "Why?"]),
        ("See p. 5, of Nov. 2011. I said no. Go.", ["See p. 5, of Nov. 2011.", "I said no.", "Go."]),
        ("I like school. it is fun", ["I like school.", "it is fun"]),
        ("“Why?” he asked. J. K. Rowling, e.g. this.", ["“Why?” he asked.", "J. K. Rowling, e.g. this."]),
        ("Dear Anna,\nhow are you?", ["Dear Anna,", "how are you?"]),
        ("My town\nIt is small.", ["My town", "It is small."]),
        ("- one thing\n2. another thing", ["one thing", "another thing"]),
        (WRAPPED, [WRAPPED]),
        (WRAPPED.replace("\r\n", "\r\n\r\n"), WRAPPED.split("\r\n")),
        (" \n\n", []),
        ("It was beautifull. I recieved it.", ["It was beautifull.", "I recieved it."]),
        (
            "Dear members of the committee for the new library,\nthank you.",
            ["Dear members of the committee for the new library,", "thank you."],
        ),
        ("On Monday, Ann wrote:\n> Is you there?\nYes.\n> Good.", ["Yes."]),
        ("Fine.\n\n-----Original Message-----\nFrom: Ann\n\nIs you there?", ["Fine."]),
        ("Best regards,\nann lee\nhead of sales\n\nPS: call me.", ["Best regards,", "PS: call me."]),
        (f"He wrote:\n\n    {WRAPPED.replace('London', '    London')}\n\nTrue.", ["He wrote:", "True."]),
        (f"\t{WRAPPED}", [WRAPPED]),
        (
            "Die Kinder spielen heute draußen im Garten. So warm! Was nun?",
            ["Die Kinder spielen heute draußen im Garten."],
        ),
    ],
)
def test_sentences(text, expected):
    assert [sentence.text for sentence in Document(text).sentences()] == expected


@given(st.text('Aa .!"\r\n'))
def test_every_character_is_in_exactly_one_sentence(text):
    found = "".join(text[a:b] for sentence in Document(text).sentences() for a, b in sentence.spans)
    assert "".join(found.split()) == "".join(text.split())
