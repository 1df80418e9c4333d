"""Try the likely edits out. The tagger reads the result: a good edit leaves no doubt behind, and a bad one does."""

from collections.abc import Iterator, Sequence

from emendo.correction.choice import clash
from emendo.correction.placing import edited
from emendo.correction.proposals import Proposals, Trial
from emendo.model.tagger import Floats, Tagger
from emendo.words import Edit

_LIKELY, _SURE = 0.3, 0.8
_REACH = 3  # words on each side of an edit that count as near it


def _worth_trying(found: Proposals) -> list[Edit]:
    """The likely edits that fit together, in order; none if all are sure."""
    confidences = {edit: evidence.confidence for edit, evidence in found.edits.items()}
    chosen: list[Edit] = []
    for edit in sorted(confidences, key=lambda edit: -confidences[edit]):
        if confidences[edit] >= _LIKELY and not any(clash(edit, other) for other in chosen):
            chosen.append(edit)
    return sorted(chosen) if any(confidences[edit] < _SURE for edit in chosen) else []


def _trials(edits: Sequence[Edit], before: Floats, after: Floats) -> Iterator[Trial]:
    growth = 0
    for start, end, new in edits:
        at = start + growth
        stop = at + max(len(new), 1)
        near = before[max(start - _REACH, 0) : end + _REACH + 1].sum()
        yield Trial(
            left=float(after[at:stop].max()),
            beside=max((float(after[i]) for i in (at - 1, stop) if 0 <= i < len(after)), default=0.0),
            relief=float(near - after[max(at - _REACH, 0) : at + len(new) + _REACH + 1].sum()),
            mean_relief=float(before.sum() - after.sum()) / len(edits),
        )
        growth += len(new) - (end - start)


def try_out(tagger: Tagger, everything: Sequence[Proposals]) -> None:
    """One more pass for each sentence with an uncertain edit, however many it has."""
    jobs = []
    for found in everything:
        words, edits = list(found.words), _worth_trying(found)
        for edit in reversed(edits):
            words = edited(words, edit)
        if edits and tagger.can_read(words):
            jobs.append((found, edits, words))
    for (found, edits, _), reading in zip(jobs, tagger.read([words for *_, words in jobs]), strict=True):
        for edit, trial in zip(edits, _trials(edits, found.reading.wrong, reading.wrong), strict=True):
            found.edits[edit].trial = trial
