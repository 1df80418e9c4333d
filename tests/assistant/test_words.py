import pytest
from hypothesis import given
from hypothesis import strategies as st

from emendo.words import Edit, narrowed, split_words, texts


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("I don’t know, e.g. why...", ("I", "don't", "know", ",", "e.g.", "why", "...")),
        ("It cost $1,000.50 at 9:30am.", ("It", "cost", "$", "1,000.50", "at", "9:30am", ".")),
        ("See https://example.org/a?b=c.", ("See", "https://example.org/a?b=c", ".")),
        ("“cafe\u0301”\u00a0well-known", ('"', "café", '"', "well", "-", "known")),
    ],
)
def test_words(sentence, expected):
    assert texts(split_words(sentence)) == expected


@given(st.text())
def test_words_are_in_order_and_end_with_the_empty_one(sentence):
    words = split_words(sentence)
    edges = [edge for word in words for edge in (word.start, word.end)]
    assert edges == sorted(edges)
    assert [word.text == "" for word in words] == [False] * (len(words) - 1) + [True]


@given(st.lists(st.sampled_from("abc")), st.lists(st.sampled_from("abc")))
def test_a_narrowed_edit_gives_the_new_words(old, new):
    edit = narrowed(old, new) or Edit(0, 0, ())
    assert [*old[: edit.start], *edit.new, *old[edit.end :]] == new
