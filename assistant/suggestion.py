"""The one record that the engine gives and every front end takes."""

from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Suggestion:
    """Put one of `replacements`, the best first, in place of `text[start:end]`.

    Positions count code points of the untouched text; `start == end` where something is missing.
    `tag` is an ERRANT category such as "VERB:SVA", and `message` explains it to a learner.
    One that is not `automatic` is the writer's choice to make: `emendo fix` and Correct all pass it over.
    `fingerprint` is a hash of the change and the words round it, by which a rejection is remembered.
    """

    start: int
    end: int
    tag: str
    replacements: tuple[str, ...]
    confidence: float
    message: str
    automatic: bool = field(default=True, kw_only=True)
    fingerprint: str = field(default="", kw_only=True)


def apply_suggestions(text: str, suggestions: Iterable[Suggestion]) -> str:
    """`text` with each suggestion's first replacement, and nothing else changed."""
    parts, done = [], 0
    for suggestion in sorted(suggestions, key=lambda s: (s.start, s.end)):
        if not done <= suggestion.start <= suggestion.end <= len(text):
            raise ValueError(
                f"the suggestion at {suggestion.start}:{suggestion.end} overlaps another or is outside the text"
            )
        parts += [text[done : suggestion.start], suggestion.replacements[0]]
        done = suggestion.end
    return "".join([*parts, text[done:]])
