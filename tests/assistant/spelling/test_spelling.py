import pytest

from emendo.spelling.candidates import candidates
from emendo.spelling.dictionary import are_variants
from emendo.spelling.speller import is_misspelled


@pytest.mark.parametrize(
    "word", ["colour", "color", "Travelled", "traveled", "NASA", "iPhone", "mp3", "cat's", "naïve"]
)
def test_not_misspelled(word):
    assert not is_misspelled(word)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("recieve", "receive"),
        ("nessesary", "necessary"),
        ("alot", "a lot"),
        ("teached", "taught"),
        ("dont", "don't"),
        ("favourit", "favourite"),
        ("favorit", "favorite"),
        ("engish", "English"),
    ],
)
def test_the_dictionaries_propose(wrong, right):
    assert is_misspelled(wrong)
    assert right in candidates(wrong)


@pytest.mark.parametrize(
    "pair", ["centre center", "realise realize", "travelling traveling", "programme program", "defence defense"]
)
def test_variants(pair):
    assert are_variants(*pair.split())


@pytest.mark.parametrize("pair", ["four for", "filled filed", "advice advise", "colour colours", "untill until"])
def test_not_variants(pair):
    assert not are_variants(*pair.split())
