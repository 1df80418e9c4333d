"""What the corrector says of a sentence, and how sure it must be for the writer to see it."""

from typing import NamedTuple

from emendo.words import Edit

THRESHOLDS = {"careful": 0.7, "balanced": 0.5, "thorough": 0.35}


class Finding(NamedTuple):
    edits: tuple[Edit, ...]  # the best first; all on the same words
    tag: str
    confidence: float
