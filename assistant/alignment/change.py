"""What differs between two drafts."""

from dataclasses import dataclass

from emendo.document import Document
from emendo.progress import Notify, Progress, silent

Span = tuple[int, int]


@dataclass(frozen=True)
class Change:
    """`kind` is "moved", "reworded", "new" or "removed".

    `old` and `new` are spans of the two texts, in code points; None on the side that lacks the words.
    """

    kind: str
    old: Span | None
    new: Span | None


def compare_drafts(
    old: str | Document, new: str | Document, *, progress: Progress = silent, notify: Notify = silent
) -> list[Change]:
    """The changes to the prose, in the order of the new draft. The aligner is built when it is first needed."""
    from emendo.alignment.drafts import compare  # here, so that the window does not wait for CTranslate2

    before, after = (Document(text) if isinstance(text, str) else text for text in (old, new))
    return compare(before, after, progress, notify)
