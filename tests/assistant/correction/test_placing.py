import pytest

from emendo.correction.placing import place
from emendo.words import Edit, split_words


@pytest.mark.parametrize(
    ("sentence", "edit", "original", "result"),
    [
        ("I go  school.", (2, 2, "to"), "", "I go  to school."),
        ("Well  I go.", (1, 1, ","), "", "Well,  I go."),
        ("I go", (2, 2, "."), "", "I go."),
        ("Dog ran.", (0, 1, "The dog"), "Dog", "The dog ran."),
        ("I like the music.", (2, 3, ""), "the ", "I like music."),
        ("I like it too.", (3, 4, ""), " too", "I like it."),
        ("Go, now.", (1, 2, ""), ",", "Go now."),
        ("Go,now.", (1, 2, ""), ",", "Go now."),
        ("I like the\r\nmusic.", (2, 3, ""), " the", "I like\r\nmusic."),
        ("I like\nthe music.", (2, 3, ""), "the ", "I like\nmusic."),
        ("Why she\ncan’t go?", (1, 3, "can't she"), "she\ncan’t", "Why can’t\nshe go?"),
        ("Do it my self.", (2, 4, "myself"), "my self", "Do it myself."),
        ("A well known man", (2, 2, "-"), " ", "A well-known man"),
        ("He said “dog ran”.", (3, 3, "the"), "", "He said “the dog ran”."),
        ("He said “go” then left.", (5, 5, "and"), "", "He said “go” and then left."),
        ("(the music)", (1, 2, ""), "the ", "(music)"),
        ("I ran, he sat.", (2, 4, ". He"), ", he", "I ran. He sat."),
        ("I ran, sat.", (2, 3, "and"), ",", "I ran and sat."),
        ("My parents house", (2, 2, "'"), "", "My parents' house"),
        ("It don’t\u00a0go", (1, 2, "doesn't"), "don’t", "It doesn’t\u00a0go"),
    ],
)
def test_spacing(sentence, edit, original, result):
    start, end, new = place(sentence, split_words(sentence), Edit(*edit[:2], tuple(edit[2].split())), "'")
    assert (sentence[start:end], sentence[:start] + new + sentence[end:]) == (original, result)


@pytest.mark.parametrize("sentence", ["a well\nknown man", "a well\tknown man"])
def test_an_edit_that_would_lose_a_line_break_or_tab_is_dropped(sentence):
    assert place(sentence, split_words(sentence), Edit(2, 2, ("-",)), "'") is None


def test_a_new_apostrophe_follows_the_text():
    assert place("I dont", split_words("I dont"), Edit(1, 2, ("don't",)), "’") == (2, 6, "don’t")
