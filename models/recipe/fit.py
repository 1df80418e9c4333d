"""Fit the speller, the namer and the judge to a run's adapters. The run's folder then holds all the weights."""

import argparse
import json
import os
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

from emendo.correction.namer import Namer
from emendo.install.store import prepare
from emendo.model.networks import load_networks
from emendo.models.recipe import corpus
from emendo.models.recipe.curriculum import MAX_WORDS
from emendo.models.recipe.fit_judge import fit_judges
from emendo.models.recipe.fit_namer import fit_namer, fit_tag_weights
from emendo.models.recipe.fit_speller import fit_slips, fit_speller, misspelled
from emendo.models.recipe.noise import Noise
from emendo.progress import silent
from emendo.spelling.speller import Speller, is_misspelled
from emendo.words import split_words


def _save(path: Path, weights: dict[str, Any]) -> dict[str, Any]:
    path.write_text(json.dumps(weights, separators=(",", ":")) + "\n", encoding="utf-8", newline="\n")
    return weights


def _kept(path: Path, key: str, fit: Callable[[], Any]) -> Any:
    """A part that does not depend on the adapters is fitted only if the run lacks it."""
    return json.loads(path.read_bytes())[key] if path.exists() else fit()


def _spelling_pairs(data: Path) -> list[tuple[str, str]]:
    learners = corpus.write_and_improve(data) + corpus.fce(data)
    pairs = [(wrong, right) for example in learners for _, wrong, right in misspelled(example)]
    return pairs + [pair for pair in corpus.misspellings(data) if is_misspelled(pair[0])]


def _native(data: Path, count: int) -> list[corpus.Example]:
    """Held-out prose: as it is, with every sentence that has a rare term, and a fifth as much with an error put in."""
    sentences = corpus.prose(data, held_out=True)
    random.Random(1).shuffle(sentences)
    clean = [corpus.Example(split_words(sentence)) for sentence in sentences]
    terms = [e for e in clean[count:] if any(word.text.islower() and is_misspelled(word.text) for word in e.words)]
    broken = Noise(sentences[count:], corpus.misspellings(data)).sample(count // 5, random.Random(1))
    return clean[:count] + terms[: count // 4] + broken


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("run", type=Path, help="the folder with tagger.safetensors and writer.safetensors")
    parser.add_argument("--every", type=int, default=1, help="use every Nth held-out sentence")
    args = parser.parse_args(argv)
    os.environ |= {"EMENDO_WEIGHTS": str(args.run), "EMENDO_HOME": str(args.run / "home")}
    networks = load_networks(prepare(False, None, silent, print), "auto", print)
    learners = [e for e in corpus.write_and_improve(args.data, held_out=True) if len(e.words) <= MAX_WORDS]
    learners = learners[:: args.every]

    slips = _kept(args.run / "speller.json", "slips", lambda: fit_slips(_spelling_pairs(args.data)))
    speller = Speller(**_save(args.run / "speller.json", fit_speller(slips, networks.tagger, learners)))
    tags = _kept(args.run / "namer.json", "weights", lambda: fit_tag_weights(corpus.write_and_improve(args.data)))
    namer = Namer(networks.tagger.tags, **_save(args.run / "namer.json", fit_namer(tags, networks.tagger, learners)))

    examples = learners + [e for e in _native(args.data, len(learners) // 2) if len(e.words) <= MAX_WORDS]
    _save(args.run / "judge.json", fit_judges(examples, networks, speller, namer))


if __name__ == "__main__":
    main()
