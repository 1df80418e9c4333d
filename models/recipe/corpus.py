"""Read the corpora as naturally spaced sentences with edits to their words."""

import gzip
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from emendo.formats.splitting import split_sentences
from emendo.words import Edit, Word, charged, join_words, narrowed, split_words, texts

_CLITIC = re.compile(r" +(?=(?:n't|'s|'m|'re|'ve|'ll|'d)\b)")
_NORMAL = str.maketrans("’´‘′`“”˝¨„『』–—―¬、，：；？！ِ\u200b", '\'\'\'\'\'"""""""----,,:;?!  ')

_Mark = tuple[int, int, str, str]  # an annotator's edit: characters from and to, correction, ERRANT category


@dataclass
class Example:
    words: list[Word]
    edits: list[Edit] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)  # for each edit; "" where the corpus has no ERRANT tags
    unknown: set[int] = field(default_factory=set)  # words marked as wrong, with no correction


def is_right(example: Example, edit: Edit) -> bool:
    """Whether `edit` does what one of the gold edits does, or several neighbouring ones together."""
    words = list(texts(example.words))
    result = [*words[: edit.start], *edit.new, *words[edit.end :]]
    for last in range(len(example.edits)):
        corrected = words.copy()
        for gold in example.edits[last::-1][:3]:
            corrected[gold.start : gold.end] = gold.new
            if corrected == result:
                return True
    return False


def read_text(path: Path) -> str:
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8")


def _corrected(text: str, marks: Sequence[_Mark]) -> tuple[str, ...]:
    for start, end, new, _ in reversed(marks):
        text = f"{text[:start]} {new.replace('can not', 'cannot')} {text[end:]}"
    return texts(split_words(_CLITIC.sub("", text)))


def _example(text: str, marks: Sequence[_Mark]) -> Example:
    """Turn marks into edits of our words. Marks that fall on one word become one edit."""
    example = Example(split_words(text))
    old = texts(example.words)
    groups: list[list[_Mark]] = []
    for mark in marks:
        if mark[3] == "UNK":
            example.unknown |= {i for i, word in enumerate(example.words) if mark[0] <= word.start < mark[1]}
            continue
        group = [mark]
        edit = narrowed(old, _corrected(text, group))
        while edit and groups and edit.start < charged(example.edits[-1]).stop:
            del example.edits[-1], example.tags[-1]
            group = groups.pop() + group
            edit = narrowed(old, _corrected(text, group))
        if edit:
            groups.append(group)
            example.edits.append(edit)
            example.tags.append(group[0][3])
    return example


def read_m2(path: Path, typed: str, errant_tags: bool = True) -> Iterator[Example]:
    """The sentences of an M2 file, spaced as in `typed`, the text that they were tokenized from."""
    chunks = typed.translate(_NORMAL).split()
    solid, spaces, cursor = "".join(chunks), set(), 0
    for chunk in chunks:
        spaces.add(cursor)
        cursor += len(chunk)
    cursor = 0
    for block in read_text(path).strip().split("\n\n"):
        source, *lines = block.strip().split("\n")
        tokens = source[2:].translate(_NORMAL).split(" ")
        found = solid.find("".join(tokens), cursor, cursor + 20_000)
        cursor = max(cursor, found)
        text, starts, ends = "", [], []
        for token in tokens:
            if found < 0:
                text = _CLITIC.sub("", join_words([text, token])).removesuffix(token)
            else:
                text += " " * (bool(text) and cursor in spaces)
                cursor += len(token)
            starts.append(len(text))
            text += token
            ends.append(len(text))
        if _CLITIC.search(text):
            continue
        marks = []
        for line in lines:
            span, tag, new, *_, annotator = line[2:].split("|||")
            i, j = map(int, span.split())
            if tag != "noop" and annotator == "0":
                start = starts[i] if i < len(tokens) else len(text)
                category = tag if tag == "UNK" else tag[2:] * errant_tags
                marks.append((start, ends[j - 1] if j > i else start, new.translate(_NORMAL), category))
        yield _example(text, marks)


def _essays(path: Path) -> str:
    return " ".join(json.loads(line)["text"] for line in read_text(path).strip().split("\n"))


def write_and_improve(data: Path, held_out: bool = False) -> list[Example]:
    """W&I's training part. One run of 40 sentences in 12 is held out from the networks, for the judge."""
    return [
        example
        for level in "ABC"
        for i, example in enumerate(
            read_m2(data / f"wi/{level}.train.gold.bea19.m2.gz", _essays(data / f"wi/{level}.train.json.gz"))
        )
        if (i // 40 % 12 == 0) == held_out
    ]


def fce(data: Path) -> list[Example]:
    return [
        example
        for part in ("train", "dev", "test")
        for example in read_m2(data / f"fce/fce.{part}.m2.gz", _essays(data / f"fce/fce.{part}.json.gz"), False)
    ]


def prose(data: Path, held_out: bool = False, per_file: int = 1500) -> list[str]:
    """Clean sentences, at most `per_file` from each source. One line in 8 is held out."""
    sentences: list[str] = []
    for path in sorted(data.glob("prose/*.txt.gz")):
        lines = [line for i, line in enumerate(read_text(path).splitlines()) if (i % 8 == 0) == held_out]
        sentences += [line[start:end] for line in lines[:per_file] for start, end in split_sentences(line)][:per_file]
    return sentences


def misspellings(data: Path, names: Sequence[str] = ("toefl-spell", "wikipedia")) -> list[tuple[str, str]]:
    """Pairs of a wrong and a right spelling."""
    rows = (line.split("\t") for name in names for line in read_text(data / f"spelling/{name}.tsv.gz").splitlines())
    return [(wrong, right) for wrong, right in rows if wrong.isalpha() and right.isalpha() and wrong != right]
