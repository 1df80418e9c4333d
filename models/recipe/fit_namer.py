"""Fit the namer on W&I's tagged edits."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from emendo.correction.namer import Namer, features
from emendo.model.tagger import Tagger
from emendo.models.recipe.corpus import Example
from emendo.words import texts


def fit_tag_weights(examples: Sequence[Example]) -> dict[str, dict[str, float]]:
    """For each feature, what it adds to each tag's score. The feature "" is always there."""
    rows = [features(texts(example.words), edit) for example in examples for edit in example.edits]
    counts = Counter(feature for row in rows for feature in row)
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform([{"": 1} | {x: 1 for x in row if counts[x] >= 4} for row in rows])
    model = LogisticRegression(max_iter=400, fit_intercept=False)
    model.fit(table, [tag for example in examples for tag in example.tags])
    weights = {
        feature: {str(tag): round(x, 1) for tag, x in zip(model.classes_, column, strict=True) if abs(x) >= 0.15}
        for feature, column in zip(vectorizer.feature_names_, model.coef_.T.tolist(), strict=True)
    }
    return {feature: row for feature, row in weights.items() if row}


def fit_namer(weights: dict[str, dict[str, float]], tagger: Tagger, held_out: Sequence[Example]) -> dict[str, Any]:
    examples = [example for example in held_out if example.edits][::2]
    cases = [
        (texts(example.words), edit, tagger.tag_chances(reading.states[edit.start]), tag)
        for example, reading in zip(examples, tagger.read([example.words for example in examples]), strict=True)
        for edit, tag in zip(example.edits, example.tags, strict=True)
    ]
    right = {}
    for context in (0.0, 0.25, 0.5, 0.75, 1.0):
        namer = Namer(tagger.tags, weights, context)
        right[context] = sum(namer.name(words, edit, chances) == tag for words, edit, chances, tag in cases)
    print(f"namer: right, of {len(cases)} held-out edits, by the weight of context: {right}")
    return {"context": max(right, key=right.__getitem__), "weights": weights}
