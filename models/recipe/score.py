"""Score the product's own suggestions on W&I dev: how often the tag is right, and what each confidence is worth.

A suggestion counts as correct where it does just what a gold edit does. For F0.5, use ERRANT's own comparison.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from emendo import Checker, apply_suggestions
from emendo.models.recipe import corpus
from emendo.models.recipe.fit_judge import is_right
from emendo.words import narrowed, split_words, texts


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--light", action="store_true")
    parser.add_argument("--every", type=int, default=1, help="use every Nth sentence")
    args = parser.parse_args(argv)
    typed = corpus.read_text(args.data / "wi/dev.typed.txt.gz")
    examples = list(corpus.read_m2(args.data / "wi/dev.m2.gz", typed))[:: args.every]
    sentences = ["".join(" " * word.spaced + word.text for word in example.words).strip() for example in examples]
    checker = Checker(light=args.light)
    checker.check("\n\n".join(sentences))  # in large batches; the calls below are answered from its cache

    tags: Counter[bool] = Counter()
    bands: dict[float, list[bool]] = {}
    for example, sentence in zip(examples, sentences, strict=True):
        gold = dict(zip(example.edits, example.tags, strict=True))
        for suggestion in checker.check(sentence):
            edit = narrowed(texts(example.words), texts(split_words(apply_suggestions(sentence, [suggestion]))))
            band = min(int(10 * suggestion.confidence), 9) / 10
            bands.setdefault(band, []).append(edit is not None and is_right(example, edit))
            if edit in gold:
                tags[gold[edit] == suggestion.tag] += 1
    report = {
        "correct_edits": tags.total(),
        "tag_matches": round(100 * tags[True] / tags.total(), 1),
        "right_by_confidence": {band: f"{sum(x)} of {len(x)}" for band, x in sorted(bands.items())},
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main()
