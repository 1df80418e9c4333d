"""Score the product on JFLEG dev by GLEU (Napoles, Sakaguchi, Post and Tetreault, 2016), beside the untouched text."""

import argparse
import json
import math
import random
import re
import statistics
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from emendo import Checker, apply_suggestions
from emendo.models.recipe.corpus import read_text
from emendo.models.recipe.pairs import detokenized

_TOKEN = re.compile(r"\w+?(?=n't\b)|n't\b|'(?:s|m|re|ve|ll|d)\b|\w+(?:[-./]\w+)*|\.\.+|--|\S")
_ORDERS = range(1, 5)
Tokens = Sequence[str]


def _grams(tokens: Tokens, order: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(tokens[i : i + order]) for i in range(len(tokens) - order + 1))


def _counts(source: Tokens, output: Tokens, target: Tokens) -> list[int]:
    """The two lengths, then for each order the matches, less what should have been changed, and the n-grams."""
    counts = [len(output), len(target)]
    for order in _ORDERS:
        old, new, wanted = (_grams(tokens, order) for tokens in (source, output, target))
        wrong = Counter({gram: count for gram, count in old.items() if gram not in wanted})
        counts += [max((new & wanted).total() - (new & wrong).total(), 0), new.total()]
    return counts


def gleu(sources: Sequence[Tokens], outputs: Sequence[Tokens], targets: Sequence[Sequence[Tokens]]) -> float:
    """The mean over 500 draws of one target for each sentence."""
    rows = [[_counts(a, b, target) for target in c] for a, b, c in zip(sources, outputs, targets, strict=True)]
    rng, scores = random.Random(1), []
    for _ in range(500):
        length, wanted, *grams = np.sum([rng.choice(row) for row in rows], 0).tolist()
        precision = math.prod(found / max(made, 1) for found, made in zip(grams[::2], grams[1::2], strict=True))
        scores.append(100 * math.exp(min(0, 1 - wanted / max(length, 1))) * precision ** (1 / len(_ORDERS)))
    return float(statistics.mean(scores))


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--light", action="store_true")
    args = parser.parse_args(argv)
    rows = [json.loads(line) for line in read_text(args.data / "jfleg/dev.jsonl.gz").strip().splitlines()]
    sentences, checker = [detokenized(row["source"]) for row in rows], Checker(light=args.light)
    checker.check("\n\n".join(sentences))  # in large batches; the calls below come from its cache
    fixed = [apply_suggestions(each, (x for x in checker.check(each) if x.automatic)) for each in sentences]
    sources, outputs = ([_TOKEN.findall(each) for each in side] for side in (sentences, fixed))
    targets = [[_TOKEN.findall(detokenized(target)) for target in row["targets"]] for row in rows]
    sides = {"untouched": sources, "emendo": outputs}
    print(json.dumps({name: round(gleu(sources, side, targets), 1) for name, side in sides.items()}))


if __name__ == "__main__":
    main()
