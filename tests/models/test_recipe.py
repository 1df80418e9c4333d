"""The training recipe, on a tiny model-written corpus. These need the `train` extra."""

import json
import subprocess
import sys

import numpy as np
import pytest

from emendo.folders import weights_folder
from emendo.model.bases import TAGGER, WRITER
from emendo.model.batching import Threads
from emendo.model.inputs import writer_source, writer_target
from emendo.model.tagger import Tagger
from emendo.model.writer import Writer
from emendo.models.recipe import corpus
from emendo.words import split_words

torch = pytest.importorskip("torch", reason="needs the train extra")
pytest.importorskip("transformers", reason="needs the train extra")

from safetensors.torch import load_file  # noqa: E402

from emendo.models.recipe import int8, tagger, train, writer  # noqa: E402
from emendo.models.recipe.adapters import base_folder, metadata  # noqa: E402

SENTENCES = [split_words(s) for s in ("He go to school every days.", "We enjoyed to visit the musem in last week.")]


@pytest.mark.parametrize("more", [[], ["--dropout"]])
def test_a_resumed_run_ends_where_an_unbroken_one_does(models, data, monkeypatch, more):
    def run(name):
        options = ["--steps", "3", "--save-every", "1", "--batch-words", "16", *more]
        train.main(["tagger", str(data), str(data / name), *options])
        return load_file(data / name / "tagger.safetensors")

    def save_and_die(*arguments, save=train.Run.save):
        save(*arguments)
        raise KeyboardInterrupt

    unbroken = run("unbroken")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(train.Run, "save", save_and_die)
        run("broken")
    resumed = run("broken")
    assert unbroken["roberta.encoder.layer.11.output.dense.up"].abs().max() > 0
    torch.testing.assert_close(resumed, unbroken)


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_workers_share_the_steps_of_a_run(models, data):
    options = ["--steps", "8", "--workers", "2", "--batch-words", "16", "--save-every", "1", "--synthetic-steps", "2"]
    command = [sys.executable, "-m", train.__name__, "tagger", data, data / "run", *options]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    assert metadata(data / "run/tagger.safetensors")["trained"].items() >= {("steps", 8), ("final_steps", 4)}
    assert json.loads(lines[-1])["steps"] == 8


def test_the_quantized_tagger_agrees_with_torch(models):
    adapter = weights_folder() / "tagger.safetensors"
    trained = tagger.Tagger(base_folder(TAGGER), metadata(adapter)["vocabulary"]).requires_grad_(False)
    trained.load_weights(load_file(adapter))
    states = trained.states([corpus.Example(words) for words in SENTENCES])
    shipped = Tagger(next(models.glob("tagger-*")), "cpu", Threads(1, 1))
    readings = shipped.read(SENTENCES)
    wrong = np.concatenate([reading.wrong for reading in readings])
    assert np.abs(wrong - trained.heads["wrong"](states).sigmoid()[:, 0].numpy()).mean() < 0.05
    rows = torch.tensor(np.concatenate([reading.states for reading in readings]))
    assert torch.cosine_similarity(rows, states).mean() > 0.95

    words = ["goes", "went", "cat"]
    fits = trained.network.lm_head(states[1, :768])[[shipped.encoder.pieces(word, True)[0] for word in words]]
    assert shipped.fit(states[1].numpy(), words) == pytest.approx(fits.numpy(), abs=0.05)


def test_the_quantized_writer_agrees_with_torch(models):
    trained = writer.Writer(base_folder(WRITER), {}).requires_grad_(False)
    trained.load_weights(load_file(weights_folder() / "writer.safetensors"))
    spans = [range(1, 2), range(5, 6)]
    [written] = Writer(next(models.glob("writer-*")), "cpu", Threads(1, 1)).write(SENTENCES[:1], [spans])
    source, target = writer_source(SENTENCES[0], spans), writer_target(span.words for span in written)
    ids, labels = (torch.tensor([trained.tokenizer.encode(line).ids]) for line in (source, target))
    chances = trained.network(ids, labels=labels).logits[0].softmax(-1)
    assert chances.argmax(-1).tolist() == labels[0].tolist()
    assert np.prod([span.chance for span in written]) == pytest.approx(chances.amax(-1)[:-1].prod().item(), abs=0.12)


@pytest.mark.skipif(torch.backends.cpu.get_cpu_capability() not in ("AVX2", "AVX512"), reason="needs an x86 CPU")
def test_an_int8_layer_follows_the_float_one_both_ways():
    torch.manual_seed(1)
    layer, x = torch.nn.Linear(64, 32).requires_grad_(False), torch.randn(2, 20, 64, requires_grad=True)
    outputs = [each(x) for each in (layer, int8.Int8Linear(layer))]
    gradients = [torch.autograd.grad(output.square().sum(), x)[0] for output in outputs]
    for exact, rough in (outputs, gradients):
        assert (rough - exact).norm() < 0.03 * exact.norm()


def test_masking_hides_a_share_of_the_pieces_but_no_end_or_padding():
    torch.manual_seed(1)
    ids = torch.tensor([[0, *range(100, 200), 2, 1, 1]] * 50)
    changed = tagger.masked(ids, 0.1) != ids
    assert not changed[ids <= 2].any()
    assert changed[ids > 2].float().mean() == pytest.approx(0.1, abs=0.02)
