"""What the networks are trained on, and how they are scored."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emendo.models.recipe import corpus, pairs
from emendo.models.recipe.curriculum import Curriculum, Stage
from emendo.models.recipe.gleu import gleu
from emendo.models.recipe.noise import Noise, corrected, mended
from emendo.words import Edit, split_words, texts, typed

SENTENCE = "Why does he think that she always helps their friend to write something about the big garden?"


def test_tokenized_edits_become_edits_of_typed_words(data):
    first, second, *_ = corpus.write_and_improve(data)
    assert texts(first.words) == ("He", "don't", "like", "the", "music", ".")
    assert (first.edits, first.tags) == ([Edit(1, 2, ("doesn't",)), Edit(3, 4, ())], ["VERB:SVA", "DET"])
    assert second.edits == [Edit(2, 2, ("to",)), Edit(3, 5, (".", "It")), Edit(7, 7, (".",))]
    assert ([word.spaced for word in second.words[2:5]], second.unknown) == ([True, False, True], {6})
    assert (len(corpus.write_and_improve(data)), len(corpus.write_and_improve(data, held_out=True))) == (12, 120)


def test_a_synthetic_errors_edit_undoes_it():
    examples = Noise([SENTENCE], [("freind", "friend")]).sample(50, random.Random(1))
    assert {"WO", "SPELL", "VERB:SVA", "VERB:FORM", "ORTH"} <= {example.tags[0] for example in examples}
    assert {(len(example.edits), typed(corrected(example))) for example in examples} == {(1, SENTENCE)}


def test_adding_or_mending_an_error_keeps_the_correction():
    wrong = SENTENCE.replace("Why does", "Why").replace("garden", "gardens here")
    example, rng = pairs.aligned(split_words(wrong), texts(split_words(SENTENCE))), random.Random(1)
    noise = Noise(["Yes. " * 3000], [])
    varied = [noise.spoil(mended(example, which), rng) for which in ([], [0], [1]) for _ in range(20)]
    assert {len(each.edits) for each in varied} >= {2, 3}
    assert {typed(corrected(each)) for each in varied} == {SENTENCE}


WORDS = st.lists(st.sampled_from("a b c d , .".split()), min_size=1, max_size=8)


@given(WORDS, WORDS)
def test_aligned_edits_give_the_target(source, target):
    assert texts(corrected(pairs.aligned(split_words(" ".join(source)), target))) == tuple(target)


def test_a_word_that_moves_is_one_edit():
    example = pairs.aligned(split_words("I go always home"), "I always go home".split())
    assert example.edits == [Edit(1, 3, ("always", "go"))]


def test_each_stage_has_its_own_sentences(data):
    pairs.write_pairs(data / "boost.jsonl", [("Dogs barks.", "Dogs bark.")])
    curriculum = Curriculum(data, 1, 500, 0.0, [data / "boost.jsonl"])
    seen = {stage: {typed(corrected(x)) for x in curriculum.batch(0, stage)} for stage in Stage}
    assert {"We have a dog.", "It doesn't work."} <= seen[Stage.SYNTHETIC] - seen[Stage.LEARNERS]
    assert "Dogs bark." in seen[Stage.LEARNERS] - seen[Stage.FINAL]
    assert "He doesn't like music." in seen[Stage.FINAL] - seen[Stage.SYNTHETIC]


def test_gleu_counts_against_what_should_have_been_changed():
    source, target, other = (f"a b c d e f g {last}".split() for last in "xyz")
    assert gleu([source], [target], [[target]]) == 100
    assert gleu([source], [other], [[target]]) == pytest.approx(100 * (7 / 8 * 6 / 7 * 5 / 6 * 4 / 5) ** 0.25)
    assert gleu([source], [source], [[target]]) == pytest.approx(100 * (6 / 8 * 5 / 7 * 4 / 6 * 3 / 5) ** 0.25)
