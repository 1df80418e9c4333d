"""Corpora that give only a sentence and its correction, with the edits between the two found by comparison."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from emendo.models.recipe.corpus import Example, read_text
from emendo.words import Edit, Word, join_words, split_words, texts

_MOVE_REACH = 3
_MOST_WORDS = 4  # on either side of a synthetic pair's edit; a longer one is a rewrite
_CLITIC = re.compile(r" (?=n't\b|'(?:t|s|m|re|ve|ll|d)\b)")


def detokenized(line: str) -> str:
    return join_words(_CLITIC.sub("", line).split())


def aligned(words: Sequence[Word], target: Sequence[str]) -> Example:
    """The edits that turn `words` into `target`. A word that moves a short way is one edit."""
    source = texts(words)
    blocks: list[tuple[int, int, int, int]] = []
    for kind, i, j, k, m in SequenceMatcher(None, source, target, autojunk=False).get_opcodes():
        if kind == "equal":
            continue
        if blocks and i - blocks[-1][1] <= _MOVE_REACH:
            a, _, c, _ = blocks[-1]
            if sorted(map(str.lower, source[a:j])) == sorted(map(str.lower, target[c:m])):
                i, _, k, _ = blocks.pop()
        blocks.append((i, j, k, m))
    return Example(list(words), [Edit(i, j, tuple(target[k:m])) for i, j, k, m in blocks], [""] * len(blocks))


def read_pairs(path: Path, tokenized: bool = False) -> Iterator[Example]:
    """A file of JSON lines, each with a `source` and its `targets`. Pairs that rewrite the sentence are left out."""
    for row in map(json.loads, read_text(path).strip().splitlines()):
        source, target = (split_words(detokenized(x) if tokenized else x) for x in (row["source"], row["targets"][0]))
        example = aligned(source, texts(target))
        if all(max(edit.end - edit.start, len(edit.new)) <= _MOST_WORDS for edit in example.edits):
            yield example


def write_pairs(path: Path, pairs: Iterable[tuple[str, str]]) -> int:
    """Each pair is on disk as soon as it is made, so a run that is cut short keeps what it had."""
    count = 0
    with path.open("w", encoding="utf-8", buffering=1) as file:
        for source, target in pairs:
            file.write(json.dumps({"source": source, "targets": [target]}) + "\n")
            count += 1
    return count


def synthetic(data: Path) -> list[Example]:
    """Machine-corrupted web text, and as many of Wikipedia's agreement edits."""
    web = list(read_pairs(data / "synthetic/c4_200m_sample.jsonl.gz"))
    agreement = read_pairs(data / "synthetic/wiked_agreement.jsonl.gz", tokenized=True)
    return web + sorted(agreement, key=lambda example: len(example.words))[: len(web)]
