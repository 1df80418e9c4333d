"""The aligner's recipe. These need the `train` extra."""

import json

import numpy as np
import pytest

from emendo.folders import weights_folder
from emendo.model.aligner import Aligner
from emendo.model.bases import ALIGNER
from emendo.models.recipe import score_aligner
from emendo.models.recipe.alignments import Aligned

torch = pytest.importorskip("torch", reason="needs the train extra")
pytest.importorskip("transformers", reason="needs the train extra")

from safetensors.torch import load_file  # noqa: E402

from emendo.models.recipe import aligner, train  # noqa: E402
from emendo.models.recipe.adapters import base_folder  # noqa: E402

PAIR = Aligned("She bought a car yesterday .".split(), "Yesterday she purchased an automobile .".split(), set())


def test_the_quantized_aligner_agrees_with_torch(models):
    trained = aligner.Aligner(base_folder(ALIGNER)).requires_grad_(False).eval()
    trained.load_weights(load_file(weights_folder() / "aligner.safetensors"))
    [(pairs, old, new)] = trained.scores([PAIR])
    forward, backward = Aligner(next(models.glob("aligner-*"))).scores(PAIR.source, PAIR.target)
    for rough, exact in ((forward.pairs, pairs), (forward.alone, old), (backward.alone, new)):
        assert np.abs(rough - exact.numpy()).mean() < 0.15 * pairs.std()  # all are summed along one path


def test_training_lowers_the_loss(models, data, capsys):
    train.main(["aligner", str(data), str(data / "run"), "--steps", "8", "--save-every", "2"])
    losses = [json.loads(line)["paths"] for line in capsys.readouterr().out.splitlines()[:-1]]
    assert 0 < losses[-1] < losses[0]


def test_f1_is_pooled_and_leaves_identical_words_out_when_asked():
    pair = Aligned(["a", "b", "c"], ["A", "x", "y"], {(0, 0), (1, 1), (2, 2)})
    assert score_aligner.scores([{(0, 0), (1, 1)}], [pair]) == {"f1": 80.0, "f1_non_identical": 66.7}
