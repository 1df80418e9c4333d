"""Make pairs for fluency boost learning (Ge, Wei and Zhou, 2018), to be trained on with `train --pairs`.

Back-boost: the reverse tagger puts errors into correct sentences. Self-boost: the tagger's own imperfect corrections
become sources. With both it is dual-boost. A pair is kept only if its source is less fluent than its target.
"""

import argparse
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import torch
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForCausalLM, AutoTokenizer

from emendo.models.recipe import corpus, pairs
from emendo.models.recipe.corpus import Example
from emendo.models.recipe.curriculum import MAX_WORDS, batches
from emendo.models.recipe.int8 import quantize_frozen
from emendo.models.recipe.noise import corrected
from emendo.models.recipe.sampling import draw, trained_tagger
from emendo.models.recipe.tagger import Tagger
from emendo.words import split_words, texts, typed

_BATCH_WORDS = 300
Fluency = Callable[[Sequence[str]], list[float]]


def backwards(example: Example) -> Example:
    """The corrected sentence, with the edits that put its errors back."""
    return pairs.aligned(corrected(example), texts(example.words))


class ReverseTagger(Tagger):
    def forward(self, batch: Sequence[Example]) -> dict[str, torch.Tensor]:
        return super().forward(list(map(backwards, batch)))


def fluency_by(name: str) -> Fluency:
    """1 / (1 + H), where H is a language model's cross-entropy for each token."""
    tokenizer, network = AutoTokenizer.from_pretrained(name), AutoModelForCausalLM.from_pretrained(name)

    @torch.no_grad()
    def fluency(sentences: Sequence[str]) -> list[float]:
        rows = [torch.tensor([tokenizer.eos_token_id, *tokenizer.encode(sentence)]) for sentence in sentences]
        ids = pad_sequence(rows, batch_first=True, padding_value=-100)
        logits = network(ids.clamp_min(0)).logits[:, :-1]
        losses = functional.cross_entropy(logits.flatten(0, 1), ids[:, 1:].flatten(), reduction="none")
        entropy = losses.view(len(rows), -1).sum(1) / (ids[:, 1:] >= 0).sum(1)
        return [1 / (1 + each) for each in entropy.tolist()]

    return fluency


def boosted(model: Tagger, batch: Sequence[Example], fluency: Fluency, draws: int, back: bool) -> list[tuple[str, str]]:
    """New sources for the corrections of `batch`, from up to `draws` of the model's outputs for each."""
    targets = [corrected(example) for example in batch]
    inputs = [Example(words) for words in targets] if back else batch
    with torch.no_grad():
        states = model.states(inputs)
        drawn = [draw(model, inputs, states) for _ in range(draws)]
    found = {
        (typed(corrected(each.example)), typed(target)): None
        for outputs in drawn
        for each, target in zip(outputs, targets, strict=True)
        if each.example.edits
    }
    sentences = [sentence for sentence in dict.fromkeys(side for pair in found for side in pair) if sentence]
    scores = dict(zip(sentences, fluency(sentences) if sentences else (), strict=True))
    return [(source, target) for source, target in found if source and target and scores[source] < scores[target]]


def _generate(args: argparse.Namespace) -> Iterator[tuple[str, str]]:
    rng, fluency = random.Random(args.seed), fluency_by(args.language_model)
    learners = corpus.write_and_improve(args.data) + corpus.fce(args.data)
    clean = [Example(split_words(sentence)) for sentence in corpus.prose(args.data)]
    jobs = []
    for adapter, back, examples in ((args.reverse, True, learners + clean), (args.tagger, False, learners)):
        if adapter:
            model = trained_tagger(adapter)
            if args.int8:
                quantize_frozen(model)
            fitting = [e for e in examples if 1 < len(e.words) <= MAX_WORDS and not e.unknown and (back or e.edits)]
            jobs += [(model, batch, back) for batch in batches(fitting, _BATCH_WORDS, rng)]
    rng.shuffle(jobs)
    for model, batch, back in jobs:
        yield from boosted(model, batch, fluency, args.draws, back)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path, help="a file of JSON lines")
    parser.add_argument("--reverse", type=Path, help="a reverse tagger's adapter, for back-boost")
    parser.add_argument("--tagger", type=Path, help="a converged tagger's adapter, for self-boost")
    parser.add_argument("--count", type=int, default=20_000, help="at most this many pairs")
    parser.add_argument("--draws", type=int, default=2, help="outputs for each sentence")
    parser.add_argument("--language-model", default="distilbert/distilgpt2")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--int8", action="store_true", help="run the taggers in int8")
    args = parser.parse_args(argv)
    if not (args.reverse or args.tagger):
        parser.error("give --reverse, --tagger or both")
    torch.manual_seed(args.seed)
    print(pairs.write_pairs(args.output, islice(_generate(args), args.count)), "pairs")


if __name__ == "__main__":
    main()
