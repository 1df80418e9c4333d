"""How long jobs report to whoever is waiting."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with what is being done, how much is done, and the total (0 if unknown). Raise from it to cancel."""

Notify = Callable[[str], None]
"""Called with one line that the writer should read."""


def silent(*_: object) -> None:
    """A `Progress` or `Notify` that shows nothing."""
