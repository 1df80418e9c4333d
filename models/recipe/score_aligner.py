"""Score the aligner on sure links, pooled over all pairs, beside baselines that link only identical words."""

import argparse
import json
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from emendo.alignment.lattice import Links, merged
from emendo.install.store import prepare_aligner
from emendo.model.aligner import Aligner
from emendo.models.recipe.alignments import Aligned, read_alignments
from emendo.progress import silent


def _identical(pair: Aligned) -> Links:
    words = product(enumerate(pair.source), enumerate(pair.target))
    return {(i, j) for (i, old), (j, new) in words if old.lower() == new.lower()}


def _identical_in_order(pair: Aligned) -> Links:
    """A word's first use goes to its first use on the other side, its second to the second, and so on."""
    kept: dict[int, int] = {}
    for i, j in sorted(_identical(pair)):
        if i not in kept and j not in kept.values():
            kept[i] = j
    return set(kept.items())


def _f1(found: Sequence[Links], gold: Sequence[Links]) -> float:
    right = sum(len(ours & theirs) for ours, theirs in zip(found, gold, strict=True))
    return round(200 * right / max(sum(map(len, [*found, *gold])), 1), 1)


def scores(found: Sequence[Links], pairs: Sequence[Aligned]) -> dict[str, float]:
    other = [(links - _identical(pair), pair.sure - _identical(pair)) for links, pair in zip(found, pairs, strict=True)]
    return {"f1": _f1(found, [pair.sure for pair in pairs]), "f1_non_identical": _f1(*zip(*other, strict=True))}


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path, help="such as DATA/align/dev.jsonl.gz")
    pairs = read_alignments(parser.parse_args(argv).pairs)
    aligner = Aligner(prepare_aligner(None, silent, silent))
    ways = [aligner.both_ways(pair.source, pair.target) for pair in pairs]
    systems = {
        "aligner": [merged(*each) for each in ways],
        "intersection": [forward & backward for forward, backward in ways],
        "forward": [forward for forward, _ in ways],
        "identical": list(map(_identical, pairs)),
        "identical_in_order": list(map(_identical_in_order, pairs)),
    }
    print(json.dumps({name: scores(found, pairs) for name, found in systems.items()}))


if __name__ == "__main__":
    main()
