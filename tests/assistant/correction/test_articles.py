import pytest

from emendo.correction.articles import article_by_sound
from emendo.words import split_words


@pytest.mark.parametrize(("text", "new"), [("a apple", "an"), ("A unusual day", "An"), ("an garden", "a")])
def test_a_wrong_article(text, new):
    assert article_by_sound(split_words(text), 0).new == (new,)


@pytest.mark.parametrize(
    "text",
    ["a european", "a unique", "a useful", "a one-way", "an hour", "an x-ray", "a and b", "an mri", "an apple", "a"],
)
def test_a_right_or_doubtful_article(text):
    assert article_by_sound(split_words(text), 0) is None
