"""How long jobs report to whoever is waiting."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")

Progress = Callable[[str, int, int], None]
"""Called with what is being done, how much is done, and the total (0 if unknown). Raise from it to cancel."""

Notify = Callable[[str], None]
"""Called with one line that the writer should read."""


def silent(*_: object) -> None:
    """A `Progress` or `Notify` that shows nothing."""


def watched(items: Iterable[_Item], progress: Progress, what: str, done: int, total: int) -> Iterator[_Item]:
    """The items, with a report before each, so that a loop can be cancelled though it has no amount of its own."""
    for item in items:
        progress(what, done, total)
        yield item
