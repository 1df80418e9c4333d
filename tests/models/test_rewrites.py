"""The rewriter's recipe."""

import json
from pathlib import Path

import pytest
from rapidfuzz import fuzz, process, utils

from emendo.models.recipe import rewrites


def test_pairs_are_typed_naturally_and_keep_their_meaning(data):
    lessons = rewrites.lessons(data)
    assert lessons["split"] == [
        ("Split into two sentences: It rained, and we left early.", "It rained. We left early.")
    ]
    assert lessons["fuse"] == [
        ("Combine into one sentence: It rained. We left early.", "It rained, and we left early.")
    ]
    assert lessons["postedit"] == [("Fix the translation: We left from the town.", "We left the town.")]


def test_batches_are_seeded(data):
    first, second = (rewrites.Rewrites(data, 1, 40) for _ in range(2))
    assert [first.batch(i, None) for i in range(9)][-1] == second.batch(8, None)


def test_nothing_like_a_sentence_that_formal_is_scored_on_is_trained_on():
    scored = (Path(__file__).parents[2] / "benchmarks/informal.txt").read_text(encoding="utf-8").splitlines()
    trained = [source for source, _ in rewrites.written("formal")]
    likeness = process.cdist(scored, trained, scorer=fuzz.ratio, processor=utils.default_process)
    assert len(set(scored)) == 200
    assert likeness.max() < 75


def test_a_run_writes_an_adapter(models, data, capsys):
    pytest.importorskip("transformers", reason="needs the train extra")
    from emendo.models.recipe import train

    train.main(["rewriter", str(data), str(data / "run"), "--steps", "1", "--save-every", "1", "--batch-words", "20"])
    assert 0 < json.loads(capsys.readouterr().out.splitlines()[0])["written"] < 10
    assert (data / "run/rewriter.safetensors").stat().st_size < 16e6
