"""Progress and messages on stderr; results on stdout."""

import sys
from typing import Any

from tqdm import tqdm


def printable(line: str) -> str:
    """A line that cannot move the cursor or recolour the terminal."""
    return "".join(c if c.isprintable() or c in "\u00a0\u200d" else ascii(c)[1:-1] for c in line)


def emit(data: bytes) -> None:
    """Write bytes untranslated: a text stream would change line endings and use the console's code page."""
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


class Terminal:
    """One progress bar at a time, shown only on a terminal."""

    def __init__(self) -> None:
        self._bar: Any = None
        self._job = ("", 0)
        self.interactive = bool(sys.stderr and sys.stderr.isatty())

    def progress(self, what: str, done: int, total: int) -> None:
        if not self.interactive:
            return
        if (what, total) != self._job:
            self.close()
            self._job = what, total
            shape = "{desc}: {percentage:3.0f}%|{bar}| {remaining} left" if total else "{desc}... {elapsed}"
            self._bar = tqdm(desc=what, total=total or None, bar_format=shape, leave=False, miniters=0)
        self._bar.update(done - self._bar.n)

    def notify(self, message: str) -> None:
        self.close()
        print(printable(message), file=sys.stderr)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar, self._job = None, ("", 0)
