"""Read pairs of sentences with their word alignments."""

import json
from pathlib import Path
from typing import NamedTuple

from emendo.alignment.lattice import Links
from emendo.models.recipe.corpus import read_text

_NATURAL = {"''": '"', "``": '"', "`": "'", "-LRB-": "(", "-RRB-": ")"}


class Aligned(NamedTuple):
    source: list[str]
    target: list[str]
    sure: Links

    @property
    def size(self) -> int:
        return len(self.source) + len(self.target)

    def turned(self) -> "Aligned":
        return Aligned(self.target, self.source, {(j, i) for i, j in self.sure})


def read_alignments(file: Path) -> list[Aligned]:
    pairs = []
    for row in map(json.loads, read_text(file).splitlines()):
        source, target = ([_NATURAL.get(word, word) for word in row[side].split()] for side in ("source", "target"))
        links = (link.split("-") for link in row["sure"].split())
        pairs.append(Aligned(source, target, {(int(i), int(j)) for i, j in links}))
    return pairs
