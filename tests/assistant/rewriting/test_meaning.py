import pytest

from emendo.rewriting.meaning import keeps_meaning
from emendo.words import split_words, texts


def keeps(old, new):
    return keeps_meaning(texts(split_words(old)), texts(split_words(new)))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("We met Okafor in 1999.", "We met Okafur in 1999."),
        ("We met Okafor in 1999.", "We met him in 1999."),
        ("Okafor left.", "He left."),
        ("Bill left.", "He left."),
        ("We left.", "Ann left."),
        ("We met him.", "We met Okafor."),
        ("It cost 30 pounds.", "It cost 13 pounds."),
        ("It cost $30.", "It cost 30."),
        ("It rose from 3 to 5.", "It rose from 5 to 3."),
        ("Three of them left.", "Some of them left."),
        ("Several left.", "Two left."),
        ("It is not safe.", "It is safe."),
        ("it aint safe", "It is safe."),
        ("It is unsafe.", "It is never safe."),
        ("NASA sent it.", "They sent it."),
        ("It sank (we think).", "It sank (we think."),
    ],
)
def test_what_changes_the_meaning(old, new):
    assert not keeps(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Okafor left. Okafor was tired.", "Okafor left because he was tired."),
        ("We read the book of Okafor.", "We read Okafor's book."),
        ("However, we left.", "We left."),
        ("i cant see okafor b4 fri LOL :)", "I cannot see Okafor before Friday."),
        ("It is SO late", "It is so late."),
        ("It won't fit 3 people.", "It will not fit 3 people."),
    ],
)
def test_what_keeps_it(old, new):
    assert keeps(old, new)
