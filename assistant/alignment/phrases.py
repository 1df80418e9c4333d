"""Turn the links between two runs of words into phrases that moved, were reworded, are new or are gone."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from emendo.alignment.lattice import Links
from emendo.alignment.pairing import in_order
from emendo.model.inputs import runs


class Phrase(NamedTuple):
    kind: str
    old: range  # of words; empty where the phrase is new
    new: range


def unmoved(places: Sequence[int]) -> set[int]:
    """Of things in their old order, with these new places: the most that can be said to have stayed."""
    return {i for i, _ in in_order(places, sorted(places))}


def _units(links: Links) -> list[tuple[range, range]]:
    """Words that are linked to each other, in the old order."""
    units: list[tuple[set[int], set[int]]] = []
    for i, j in sorted(links):
        joined = [unit for unit in units if i in unit[0] or j in unit[1]]
        units = [unit for unit in units if unit not in joined]
        units.append(({i}.union(*(old for old, _ in joined)), {j}.union(*(new for _, new in joined))))
    spans = [(range(min(old), max(old) + 1), range(min(new), max(new) + 1)) for old, new in units]
    return sorted(spans, key=lambda unit: unit[0].start)


def _joined(phrases: Iterable[Phrase]) -> list[Phrase]:
    found: list[Phrase] = []
    for kind, old, new in phrases:
        if found and (found[-1].kind, found[-1].old.stop, found[-1].new.stop) == (kind, old.start, new.start):
            last = found.pop()
            old, new = range(last.old.start, old.stop), range(last.new.start, new.stop)
        found.append(Phrase(kind, old, new))
    return found


def changed_phrases(old: Sequence[str], new: Sequence[str], links: Links) -> list[Phrase]:
    units, phrases = _units(links), []
    stayed = unmoved([after.start for _, after in units])
    for number, (before, after) in enumerate(units):
        was, now = " ".join(old[i] for i in before), " ".join(new[j] for j in after)
        if number not in stayed and was.lower() == now.lower():
            phrases.append(Phrase("moved", before, after))
        elif was != now:
            phrases.append(Phrase("reworded", before, after))
    gone = set(range(len(old))).difference(*(before for before, _ in units))
    fresh = set(range(len(new))).difference(*(after for _, after in units))
    return [
        *_joined(phrases),
        *(Phrase("removed", run, range(0)) for run in runs(gone)),
        *(Phrase("new", range(0), run) for run in runs(fresh)),
    ]
