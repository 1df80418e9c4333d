"""Fluency boost and adversarial training, with the real tagger. These need the `train` extra."""

import json

import pytest

from emendo.folders import weights_folder
from emendo.model.bases import TAGGER, WRITER
from emendo.models.recipe.corpus import Example
from emendo.models.recipe.noise import corrected
from emendo.words import Edit, split_words, typed

torch = pytest.importorskip("torch", reason="needs the train extra")
pytest.importorskip("transformers", reason="needs the train extra")

from safetensors.torch import load_file  # noqa: E402

from emendo.models.recipe import adversarial, boost, train, writer  # noqa: E402
from emendo.models.recipe.adapters import base_folder, metadata  # noqa: E402
from emendo.models.recipe.sampling import trained_tagger  # noqa: E402

SHIPPED = weights_folder() / "tagger.safetensors"
WRONG = Example(split_words("He go to school every days."), [Edit(1, 2, ("goes",)), Edit(5, 6, ("day",))], ["", ""])
RIGHT = "He goes to school every day."


def test_a_reversed_example_puts_the_errors_back():
    reverse = boost.backwards(WRONG)
    assert (typed(reverse.words), typed(corrected(reverse))) == (RIGHT, typed(WRONG.words))


def test_self_boost_keeps_only_sources_less_fluent_than_their_target(models):
    torch.manual_seed(1)
    fluency = boost.fluency_by("distilbert/distilgpt2")
    found = boost.boosted(trained_tagger(SHIPPED), [WRONG], fluency, 200, back=False)
    assert {target for _, target in found} == {RIGHT}
    right, *sources = fluency([RIGHT, *(source for source, _ in found)])
    assert 0 < max(sources) < right < 1
    assert fluency([RIGHT, "A much longer sentence pads the first one with several more tokens."])[0] == pytest.approx(
        right, abs=1e-4
    )


def test_the_discriminator_reads_source_and_correction_as_one():
    assert typed(adversarial.marked(WRONG)) == "He [ go | goes ] to school every [ days | day ]."


class Critic(torch.nn.Module):
    """Rewards leaving the sentence alone."""

    def logits(self, batch):
        return torch.tensor([-3.0 * len(example.edits) for example in batch])


def test_a_policy_step_moves_the_tagger_towards_the_reward(models):
    torch.manual_seed(1)
    model = adversarial.RewardedTagger(base_folder(TAGGER), metadata(SHIPPED)["vocabulary"], Critic(), 1.0)
    model.load_weights(load_file(SHIPPED))
    model([Example(split_words("In the other hand people is not agree of do that."))] * 12)["policy"].backward()
    assert model.heads["wrong"].bias.grad > 0  # so a step lowers the chance of an edit


def test_a_writer_trained_against_a_tagger_gets_its_doubts_as_decoys(models):
    model = writer.Writer(base_folder(WRITER), {}, trained_tagger(SHIPPED))
    wrong, right = model.decoys([WRONG, Example(split_words(RIGHT))])
    assert {1, 5} <= set(wrong) <= {1, 4, 5}
    assert len(right) == 1  # its most doubtful word
    assert all(name.startswith(("encoder.", "decoder.")) for name in model.weights())


def test_each_role_trains_and_feeds_the_next(models, data):
    def run(role, *options):
        train.main([role, str(data), str(data / "run"), "--steps", "2", "--batch-words", "16", *map(str, options)])
        return data / f"run/{role}.safetensors"

    reverse, boosted = run("reverse"), data / "boosted.jsonl"
    boost.main([str(data), str(boosted), "--reverse", str(reverse), "--count", "3", "--draws", "8"])
    assert {json.loads(line)["targets"][0][-1] for line in boosted.read_text(encoding="utf-8").splitlines()} == {"."}
    critic = run("discriminator", "--against", SHIPPED)
    assert load_file(critic)["encoder.layer.11.output.dense.up"].abs().max() > 0
    tagger = run("tagger", "--start-from", SHIPPED, "--against", critic, "--pairs", boosted)
    assert load_file(tagger).keys() == load_file(SHIPPED).keys()
