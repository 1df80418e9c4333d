"""From a given draft to edits. The network that writes drafts is tested in test_learned.py."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emendo import Document, apply_suggestions
from emendo.formats.sentence import joined
from emendo.model.aligner import Aligner
from emendo.rewriting.edits import phrase_swaps, plain_swaps, swapped
from emendo.rewriting.kinds import kind_of
from emendo.rewriting.offers import Original
from emendo.rewriting.repeats import without_repeats
from emendo.words import narrowed, split_words, texts

WORDS = st.lists(st.sampled_from("a b c d ,".split()), max_size=9)


def offered(text, draft):
    [sentence] = Document(text, syntax="markdown").sentences()
    read, words = split_words(sentence.text), split_words(draft)
    swaps = [(swap, 1.0) for swap in plain_swaps(texts(read), texts(words))]
    return apply_suggestions(text, Original(sentence, read, "simplify", "’").offers(words, swaps).values())


@given(WORDS, WORDS, st.sets(st.tuples(st.integers(0, 8), st.integers(0, 8))))
def test_swaps_lead_to_the_rewrite_whatever_the_links(old, new, links):
    swaps = phrase_swaps(old, new, lambda *_: links)
    assert swapped(old, new, swaps) == new
    assert all(a.old.stop < b.old.start for a, b in pairwise(swaps))


def test_a_move_is_one_edit(models):
    old = "We purchased it , and the letter was written by our teacher .".split()
    new = "We bought it , and our teacher wrote the letter .".split()
    swaps = phrase_swaps(old, new, Aligner(next(models.glob("aligner-*"))).align)
    assert (len(plain_swaps(old, new)), [swap.old for swap in swaps]) == (3, [range(1, 2), range(5, 12)])


@pytest.mark.parametrize(
    ("text", "draft", "result"),
    [
        ("We purchased 3 large\nhouses.", "We bought big houses.", "We purchased 3 large\nhouses."),
        ("We purchased the 3 large\nhouses.", "We bought the 4 large homes.", "We bought the 3 large\nhomes."),
        ("We left  in order\r\nto eat.", "We left to eat.", "We left\r\nto eat."),
        ("We said “utilize it” and departed.", 'We said "use it" and left.', "We said “utilize it” and left."),
        ("We opened data/big.txt and departed.", "We opened data and left.", "We opened data/big.txt and left."),
        ("The colour is remarkable.", "The color is great.", "The colour is great."),
        ("We read the work of the author.", "We read the author's work.", "We read the author’s work."),
        ("We purchased a house.", "We bougt a house.", "We purchased a house."),
        ("It costs a lot and more.", "It costs a lot & more.", "It costs a lot and more."),
    ],
)
def test_only_harmless_edits_are_offered(text, draft, result):
    assert offered(text, draft) == result


def test_markup_is_never_touched():
    text = "We purchased a **very** large `box` and departed."
    assert offered(text, "We bought a large thing and left.") == ("We bought a **very** large `box` and left.")


@pytest.mark.parametrize(
    ("text", "syntax", "pair"),
    [
        ("It rained.  We left.", "plain", "It rained.  We left."),
        ("It *rained* hard.\nWe left.", "markdown", "It rained hard.\nWe left."),
        ("It rained.\n\nWe left.", "plain", None),
        ("- It rained.\n- We left.", "markdown", None),
        ("# It rained.\nWe left.", "markdown", None),
        ("It rained. % why?\nWe left.", "latex", None),
    ],
)
def test_only_neighbours_in_a_paragraph_are_joined(text, syntax, pair):
    both = joined(*Document(text, syntax=syntax).sentences(), text)
    assert (both and both.text) == pair


@pytest.mark.parametrize(
    ("mode", "old", "new", "tag"),
    [
        ("fuse", "We left. It rained.", "We left because it rained.", "CONNECTIVE"),
        ("fuse", "We left. It rained.", "We left, and it rained.", "COORDINATION"),
        ("fuse", "I met Ann. She sings.", "I met Ann, who sings.", "RELATIVE"),
        ("fuse", "I met Ann. She is a singer.", "I met Ann, a singer.", "APPOSITION"),
        ("fuse", "It fell. It broke a cup.", "It fell, breaking a cup.", "PARTICIPLE"),
        ("fuse", "so Ann left", "so she left", "ANAPHORA"),
        ("simplify", "We left, and it rained.", "We left. It rained.", "SPLIT"),
        ("simplify", "We departed.", "We left.", "SUBSTITUTION"),
        ("shorten", "Basically, we left.", "We left.", "DELETION"),
        ("formal", "We can't go.", "We cannot go.", "CONTR"),
        ("formal", "i left.", "I left.", "ORTH"),
        ("formal", "We left!!", "We left.", "PUNCT"),
        ("formal", "We want it.", "We would like it.", "WORDING"),
        ("postedit", "We saw cat.", "We saw a cat.", "DET"),
    ],
)
def test_tags(mode, old, new, tag):
    words = texts(split_words(old))
    assert kind_of(mode, words, narrowed(words, texts(split_words(new)))) == tag


def test_repeats_go_unless_english_has_them():
    assert without_repeats("the king of the king of the king saw men, men and men") == "the king saw men"
    english = "She had had more and more of Bora Bora, bigger and bigger."
    assert without_repeats(english) == english
