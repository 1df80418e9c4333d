"""Score the product's own suggestions on W&I dev: how often the tag is right, and what each confidence is worth.

A suggestion counts as correct where it does just what a gold edit does. That is stricter than ERRANT's comparison.
"""

import argparse
import json
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from emendo import Checker, Settings, Suggestion, apply_suggestions
from emendo.models.recipe import corpus
from emendo.models.recipe.corpus import Example, is_right
from emendo.settings import ROUNDS, SENSITIVITIES
from emendo.words import Edit, narrowed, split_words, texts, typed

_HALVES = {"tune": slice(0, None, 2), "confirm": slice(1, None, 2), "both": slice(None)}
_FEWEST = 30  # suggestions, for a tag to be reported


class Scored(NamedTuple):
    example: Example
    suggestion: Suggestion
    edit: Edit
    right: bool


def _scored(examples: Sequence[Example], checker: Checker, settings: Settings) -> Iterator[Scored]:
    sentences = [typed(example.words) for example in examples]
    checker.check("\n\n".join(sentences), settings=settings)  # in large batches; the calls below come from its cache
    for example, sentence in zip(examples, sentences, strict=True):
        for suggestion in checker.check(sentence, settings=settings):
            if edit := narrowed(texts(example.words), texts(split_words(apply_suggestions(sentence, [suggestion])))):
                yield Scored(example, suggestion, edit, is_right(example, edit))


def accuracy(scored: Sequence[Scored], errors: int) -> dict[str, float]:
    right = 100 * sum(each.right for each in scored)
    figures = right / max(len(scored), 1), right / errors, 1.25 * right / (len(scored) + errors / 4)
    return {name: round(figure, 1) for name, figure in zip(("precision", "recall", "f05"), figures, strict=True)}


def _calibration(scored: Sequence[Scored], key: Callable[[Suggestion], Any]) -> dict[Any, tuple[int, int, int]]:
    """For each group: its suggestions, their mean confidence, and the share that is right, in percent."""
    groups = defaultdict(list)
    for each in scored:
        groups[key(each.suggestion)].append((100 * each.suggestion.confidence, 100 * each.right))
    means = {name: [round(statistics.mean(column)) for column in zip(*x, strict=True)] for name, x in groups.items()}
    return {name: (len(x), means[name][0], means[name][1]) for name, x in sorted(groups.items()) if len(x) >= _FEWEST}


def filtered(scored: Sequence[Scored], errors: int, adapter: Path) -> dict[str, dict[str, float]]:
    """The accuracy if a discriminator, shown each suggestion alone, drops the share that it likes least."""
    from emendo.models.recipe.adversarial import trained_discriminator

    critic = trained_discriminator(adapter)
    ranked = sorted(scored, key=lambda each: critic.logits([Example(each.example.words, [each.edit])]).item())
    return {f"{share}%": accuracy(ranked[len(ranked) * share // 100 :], errors) for share in (5, 10, 20)}


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--light", action="store_true")
    parser.add_argument("--sensitivity", choices=SENSITIVITIES, default="balanced")
    parser.add_argument("--rounds", type=int, choices=ROUNDS, default=1)
    parser.add_argument("--half", choices=_HALVES, default="both", help="alternate sentences")
    parser.add_argument("--every", type=int, default=1, help="use every Nth sentence")
    parser.add_argument("--filter", type=Path, help="try this discriminator's adapter as a filter")
    args = parser.parse_args(argv)
    spaced = corpus.read_text(args.data / "wi/dev.typed.txt.gz")
    examples = list(corpus.read_m2(args.data / "wi/dev.m2.gz", spaced))[_HALVES[args.half]][:: args.every]
    settings = Settings(sensitivity=args.sensitivity, rounds=args.rounds)
    scored = list(_scored(examples, Checker(light=args.light), settings))
    errors = sum(len(example.edits) for example in examples)
    tags = [
        example.tags[example.edits.index(edit)] == suggestion.tag
        for example, suggestion, edit, _ in scored
        if edit in example.edits
    ]
    report = accuracy(scored, errors) | {
        "correct_edits": len(tags),
        "tag_matches": round(100 * sum(tags) / max(len(tags), 1), 1),
        "by_confidence": _calibration(scored, lambda suggestion: min(int(10 * suggestion.confidence), 9) / 10),
        "by_tag": _calibration(scored, lambda suggestion: suggestion.tag),
    }
    print(json.dumps(report | ({"filtered": filtered(scored, errors, args.filter)} if args.filter else {})))


if __name__ == "__main__":
    main()
