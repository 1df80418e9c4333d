import pytest
from hypothesis import given
from hypothesis import strategies as st

from emendo import find_sentences

WRAPPED = "The committee met on Tuesday to talk about the new library in\r\nLondon and its budget."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dr. Lee left. She ran!  Why?", ["Dr. Lee left.", "She ran!", "Why?"]),
        ("I like school. it is fun", ["I like school.", "it is fun"]),
        ("“Why?” he asked. J. K. Rowling, e.g. this.", ["“Why?” he asked.", "J. K. Rowling, e.g. this."]),
        ("Dear Anna,\nhow are you?", ["Dear Anna,", "how are you?"]),
        ("My town\nIt is small.", ["My town", "It is small."]),
        ("- one thing\n2. another thing", ["one thing", "another thing"]),
        (WRAPPED, [WRAPPED]),
        (WRAPPED.replace("\r\n", "\r\n\r\n"), WRAPPED.split("\r\n")),
        (" \n\n", []),
    ],
)
def test_sentences(text, expected):
    assert [text[start:end] for start, end in find_sentences(text)] == expected


@given(st.text('Aa .!"\r\n'))
def test_every_character_is_in_exactly_one_sentence(text):
    found = "".join(text[start:end] for start, end in find_sentences(text))
    assert "".join(found.split()) == "".join(text.split())
