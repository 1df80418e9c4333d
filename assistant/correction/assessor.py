"""Find edits and how far each can be trusted. The cheap evidence comes first; the dear only where it may matter."""

import math
from collections.abc import Mapping, Sequence
from heapq import nlargest
from typing import Any

from emendo.correction.judge import Judge, describe, describe_tried
from emendo.correction.proposals import Proposals, Proposer
from emendo.correction.trial import try_out
from emendo.model.inputs import runs
from emendo.model.networks import Networks
from emendo.spelling.speller import Speller
from emendo.words import Word

_FOR_WRITER = 0.3  # the writer may get the runs of words this likely to be wrong
_EVEN, _SPREAD = 0.42, 0.15  # confidences that a second opinion could turn either way
_WORTH_A_SPAN, _MOST_SPANS = 0.15, 3  # a batch waits for its longest output
_OVERHEAD = 8  # what the writer's decoder costs for a sentence, in words of input
WORTH_WRITING = 0.025  # uncertain edits for each word of cost


def _uncertainty(found: Proposals, span: range) -> float:
    """Roughly, how many of a span's edits hang in the balance, or are beyond the tagger's labels."""
    confidences = (evidence.confidence for edit, evidence in found.edits.items() if edit.start in span)
    unsaid = sum(float(found.reading.wrong[at]) * found.views[at].unsaid for at in span)
    return sum(math.exp(-(((each - _EVEN) / _SPREAD) ** 2)) for each in confidences) + unsaid / 4


def spans_to_write(found: Proposals) -> list[range]:
    """The writer is several times as slow as the tagger, so it is not asked where the tagger is sure."""
    worth = {
        span: _uncertainty(found, span) for span in runs((found.reading.wrong > _FOR_WRITER).nonzero()[0].tolist())
    }
    best = [span for span in nlargest(_MOST_SPANS, worth, key=worth.__getitem__) if worth[span] > _WORTH_A_SPAN]
    enough = sum(worth[span] for span in best) > WORTH_WRITING * (len(found.words) + _OVERHEAD)
    return [span for span in worth if enough and span in best]


class Assessor:
    def __init__(self, networks: Networks, speller: Speller, judges: Mapping[str, Any]) -> None:
        self._networks = networks
        self._proposer = Proposer(networks.tagger, speller)
        self._first, self._second = Judge(judges["first"], describe), Judge(judges["second"], describe_tried)

    def assess(self, sentences: Sequence[Sequence[Word]]) -> list[Proposals]:
        everything = self._proposer.propose(sentences)
        self._first.judge(everything)
        if writer := self._networks.writer:
            uncertain = [(found, spans) for found in everything if (spans := spans_to_write(found))]
            self._proposer.consult(writer, uncertain)
            self._first.judge([found for found, _ in uncertain])
        try_out(self._networks.tagger, everything)
        self._second.judge(everything)
        return everything
