"""The training recipe, on a tiny model-written corpus. These need the `train` extra."""

import gzip
import json
import random

import numpy as np
import pytest

from emendo.folders import weights_folder
from emendo.model.bases import TAGGER, WRITER
from emendo.model.inputs import writer_source, writer_target
from emendo.model.tagger import Tagger
from emendo.model.writer import Writer
from emendo.models.recipe import corpus
from emendo.models.recipe.noise import Noise
from emendo.words import Edit, split_words, texts

torch = pytest.importorskip("torch", reason="needs the train extra")
pytest.importorskip("transformers", reason="needs the train extra")

from safetensors.torch import load_file  # noqa: E402

from emendo.models.recipe import int8, tagger, train, writer  # noqa: E402

ESSAY = "He don’t like the music. I go  school, it is fun"
M2 = """S He do n't like the music .
A 1 2|||R:VERB:SVA|||does|||REQUIRED|||-NONE-|||0
A 4 5|||U:DET||||||REQUIRED|||-NONE-|||0

S I go school , it is fun
A 2 2|||M:PREP|||to|||REQUIRED|||-NONE-|||0
A 3 5|||R:PUNCT|||. It|||REQUIRED|||-NONE-|||0
A 6 7|||UNK|||fun|||REQUIRED|||-NONE-|||0
A 7 7|||M:PUNCT|||.|||REQUIRED|||-NONE-|||0

"""
SENTENCES = [split_words(s) for s in ("He go to school every days.", "We enjoyed to visit the musem in last week.")]


@pytest.fixture
def data(tmp_path):
    essay = json.dumps({"text": ESSAY}) + "\n"
    files = {"prose/a.txt.gz": "It is here.\nShe likes tea.\n"}
    files |= {f"spelling/{name}.tsv.gz": "freind\tfriend\n" for name in ("toefl-spell", "wikipedia")}
    for level, part in zip("ABC", ("train", "dev", "test"), strict=True):
        files |= {f"wi/{level}.train.gold.bea19.m2.gz": M2 * 22, f"wi/{level}.train.json.gz": essay * 22}
        files |= {f"fce/fce.{part}.m2.gz": M2, f"fce/fce.{part}.json.gz": essay}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(gzip.compress(text.encode()))
    return tmp_path


def test_tokenized_edits_become_edits_of_typed_words(data):
    first, second, *_ = corpus.write_and_improve(data)
    assert texts(first.words) == ("He", "don't", "like", "the", "music", ".")
    assert (first.edits, first.tags) == ([Edit(1, 2, ("doesn't",)), Edit(3, 4, ())], ["VERB:SVA", "DET"])
    assert second.edits == [Edit(2, 2, ("to",)), Edit(3, 5, (".", "It")), Edit(7, 7, (".",))]
    assert ([word.spaced for word in second.words[2:5]], second.unknown) == ([True, False, True], {6})
    assert (len(corpus.write_and_improve(data)), len(corpus.write_and_improve(data, held_out=True))) == (12, 120)


def test_a_synthetic_errors_edit_undoes_it():
    sentence = "Why does he think that she always helps their friend to write something?"
    examples = Noise([sentence], [("freind", "friend")]).sample(50, random.Random(1))
    assert {"WO", "SPELL", "VERB:SVA", "VERB:FORM", "ORTH"} <= {example.tags[0] for example in examples}
    for example in examples:
        assert len(example.edits) == 1
        assert tuple(writer.corrected_span(example, range(len(example.words)))) == texts(split_words(sentence))


def test_a_resumed_run_ends_where_an_unbroken_one_does(models, data, monkeypatch):
    def run(name):
        train.main(["tagger", str(data), str(data / name), "--steps", "3", "--save-every", "1", "--batch-words", "16"])
        return load_file(data / name / "tagger.safetensors")

    def save_and_die(*arguments, save=train._save):
        save(*arguments)
        raise KeyboardInterrupt

    unbroken = run("unbroken")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(train, "_save", save_and_die)
        run("broken")
    resumed = run("broken")
    assert unbroken["roberta.encoder.layer.11.output.dense.up"].abs().max() > 0
    torch.testing.assert_close(resumed, unbroken)


def test_the_quantized_tagger_agrees_with_torch(models):
    adapter = weights_folder() / "tagger.safetensors"
    trained = tagger.Tagger(train.base_folder(TAGGER), train.metadata(adapter)["vocabulary"]).requires_grad_(False)
    trained.load_weights(load_file(adapter))
    states = trained.states([corpus.Example(words) for words in SENTENCES])
    shipped = Tagger(next(models.glob("tagger-*")), "cpu", 1)
    readings = shipped.read(SENTENCES)
    wrong = np.concatenate([reading.wrong for reading in readings])
    assert np.abs(wrong - trained.heads["wrong"](states).sigmoid()[:, 0].numpy()).mean() < 0.05
    rows = torch.tensor(np.concatenate([reading.states for reading in readings]))
    assert torch.cosine_similarity(rows, states).mean() > 0.95

    words = ["goes", "went", "cat"]
    fits = trained.network.lm_head(states[1, :768])[[shipped.encoder.pieces(word, True)[0] for word in words]]
    assert shipped.fit(states[1].numpy(), words) == pytest.approx(fits.numpy(), abs=0.05)


def test_the_quantized_writer_agrees_with_torch(models):
    trained = writer.Writer(train.base_folder(WRITER), {}).requires_grad_(False)
    trained.load_weights(load_file(weights_folder() / "writer.safetensors"))
    spans = [range(1, 2), range(5, 6)]
    [written] = Writer(next(models.glob("writer-*")), "cpu", 1).write(SENTENCES[:1], [spans])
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
