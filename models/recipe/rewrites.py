"""The pairs that the rewriter learns from. One that changes a name, a number or a negation is left out."""

import json
import random
import re
from collections.abc import Iterator
from pathlib import Path

from rapidfuzz.distance import Indel

from emendo.model.inputs import rewriter_source
from emendo.models.recipe import corpus
from emendo.models.recipe.pairs import detokenized
from emendo.rewriting.meaning import keeps_meaning
from emendo.words import split_words, texts, typed

Pair = tuple[str, str]

WRITTEN = Path(__file__).with_name("written")
_SHARES = {"split": 14, "fuse": 14, "simplify": 23, "shorten": 12, "formal": 20, "postedit": 17}
_ROUND = 20  # times the shares: so many pairs are sorted by length together
_MAX_WORDS = 60
_WRITTEN_TIMES = 3
_STOP = re.compile(r"(?<=[a-z0-9)\"]{2}[.!?]) (?=\w)")
_READABLE = re.compile(r"[ -;=?-\[\]a-zà-éóöü£€°–—]+")  # by T5's vocabulary
_CONTRACTIONS = {
    r"\b(do|does|did|is|are|was|were|has|have|had|would|could|should) not\b": r"\1n't",
    r"\bcannot\b": "can't",
    r"\bwill not\b": "won't",
    r"\b(it|that|there|he|she|what|who) is(?= \w)": r"\1's",
    r"\b(we|you|they) are(?= \w)": r"\1're",
    r"\b(I|we|you|they|he|she|it) will(?= \w)": r"\1'll",
    r"\b(I|we|you|they) have(?= (been|\w+ed)\b)": r"\1've",
    r"\b(I|we|you|they|he|she) (would|had(?= (been|\w+ed)\b))(?= \w)": r"\1'd",
    r"\b(I) am(?= \w)": r"\1'm",
}


def _words(text: str) -> tuple[str, ...]:
    return texts(split_words(text))


def _corpus(data: Path, name: str) -> Iterator[Pair]:
    for row in map(json.loads, corpus.read_text(data / name / "train.jsonl.gz").strip().splitlines()):
        lines = [row["source"], *dict.fromkeys(row["targets"])]
        if name in ("split", "postedit") or row["tag"] == "wikipedia":
            if any(" ' " in line for line in lines):  # whether it opens or closes is lost
                continue
            lines = [detokenized(line) for line in lines]
        if row.get("tag") == "wikipedia":  # all in lower case
            lines = [" ".join(part[:1].upper() + part[1:] for part in _STOP.split(line)) for line in lines]
        source, *targets = (typed(split_words(line)) for line in lines)
        yield from ((source, target) for target in targets)


def written(mode: str) -> list[Pair]:
    rows = (
        line.split("\t")
        for path in sorted(WRITTEN.glob(f"{mode}-*.tsv"))
        for line in corpus.read_text(path).splitlines()
    )
    return [(source, target) for source, target in rows]


def _contracted(data: Path) -> list[Pair]:
    """Clean prose with contractions put in, and a quarter as much that must stay as it is."""
    pairs: list[Pair] = []
    for sentence in corpus.prose(data):
        if sentence.count(" ") < 25 and sentence[-1] == "." and not re.search("['’\"“]", sentence):
            casual = sentence
            for pattern, short in _CONTRACTIONS.items():
                casual = re.sub(pattern, short, casual, flags=re.IGNORECASE)
            if casual != sentence or len(pairs) % 5 == 0:
                pairs.append((casual, sentence))
    return pairs


def _suits(mode: str, source: str, target: str) -> bool:
    if not _READABLE.fullmatch(source + target) or max(source.count(" "), target.count(" ")) > _MAX_WORDS:
        return False
    old, new = _words(source.lower()), _words(target.lower())
    alike = Indel.normalized_similarity(old, new)
    invented = sum(len(word) > 3 for word in set(new) - set(old))
    lost = sum(len(word) > 3 for word in set(old) - set(new))
    return {
        "split": invented <= 2 and lost <= 2,
        "simplify": 0.5 < alike < 1 and 0.6 < len(target) / len(source) < 1.1 and invented <= lost + 1,
        "shorten": len(new) < len(old),
        "postedit": alike > 0.55,
    }[mode]


def _is_spliced(whole: str, parts: str) -> bool:
    """Whether only a comma holds the parts together."""
    return re.findall(r"[\w;]+", whole.lower()) == re.findall(r"\w+", parts.lower())


def _lesson(mode: str, source: str, target: str) -> Pair:
    alike = Indel.normalized_similarity(_words(source), _words(target))
    splits = mode == "simplify" and len(_STOP.findall(target)) > len(_STOP.findall(source))
    return rewriter_source(mode, source, (alike < 0.87) + (alike < 0.72), splits), target


def lessons(data: Path) -> dict[str, list[Pair]]:
    """For each mode, what the network reads and what it should write."""
    pairs = {
        mode: [pair for pair in _corpus(data, mode) if _suits(mode, *pair)]
        for mode in ("split", "simplify", "shorten", "postedit")
    }
    pairs["fuse"] = [(target, source) for source, target in pairs["split"] if not _is_spliced(source, target)]
    pairs["formal"] = random.Random(0).sample(casual := _contracted(data), min(len(casual), 1000))
    return {
        mode: [
            _lesson(mode, source, target)
            for source, target in found + written(mode) * _WRITTEN_TIMES
            if keeps_meaning(_words(source), _words(target))
        ]
        for mode, found in pairs.items()
    }


class Rewrites:
    """An endless, seeded stream of batches, with the modes mixed in fixed shares."""

    def __init__(self, data: Path, seed: int, batch_words: int) -> None:
        self._rng, self._batch_words = random.Random(seed), batch_words
        self._decks = {mode: self._dealt(pairs) for mode, pairs in lessons(data).items() if pairs}
        self._stream: list[list[Pair]] = []

    def _dealt(self, pairs: list[Pair]) -> Iterator[Pair]:
        while True:
            yield from self._rng.sample(pairs, len(pairs))

    def batch(self, number: int, _: object) -> list[Pair]:
        while number >= len(self._stream):
            pairs = [next(deck) for mode, deck in self._decks.items() for _ in range(_SHARES[mode] * _ROUND)]
            batches: list[list[Pair]] = [[]]
            for pair in sorted(pairs, key=lambda pair: len(_words(" ".join(pair))) + len(" ".join(pair)) / 8):
                if batches[-1] and (len(batches[-1]) + 1) * len(_words(pair[1])) > self._batch_words:
                    batches.append([])
                batches[-1].append(pair)
            self._stream += self._rng.sample(batches, len(batches))
        return self._stream[number]
