"""A job that the writer asked for: it runs in the background, under a banner that can cancel it."""

import threading
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from emendo.ui.banner import Banner
from emendo.ui.priority import give_way

Result = TypeVar("Result")
Report = Callable[[str, int, int], None]
_REPORT_EVERY = 0.1  # seconds


class _Cancelled(Exception):
    pass


class Errand(QObject):
    _relayed = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.banner = Banner()
        self._cancelled = threading.Event()
        self._threads: list[threading.Thread] = []
        self._relayed.connect(self._relay)

    def run(self, name: str, work: Callable[[Report], Result], done: Callable[[Result], None]) -> None:
        """`done` gets the result on the window's thread, unless the errand is cancelled or another begins."""
        self.cancel()
        self._cancelled = cancelled = threading.Event()
        due = 0.0

        def report(what: str, count: int, total: int) -> None:
            nonlocal due
            if cancelled.is_set():
                raise _Cancelled
            if monotonic() >= due:
                due = monotonic() + _REPORT_EVERY
                self._relayed.emit(cancelled, partial(self._show, what, count, total))

        def finish(result: Result) -> None:
            self.banner.hide()
            done(result)

        def background() -> None:
            give_way()
            try:
                ending = partial(finish, work(report))
            except Exception as error:  # whatever a model does, editing goes on
                ending = partial(self.tell, f"{name} failed: {str(error) or type(error).__name__}.")
            if not cancelled.is_set():
                self._relayed.emit(cancelled, ending)

        self._show(name, 0, 0)
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        self._threads.append(threading.Thread(target=background, name="errand", daemon=True))
        self._threads[-1].start()

    def _relay(self, cancelled: threading.Event, call: Callable[[], None]) -> None:
        if not cancelled.is_set():
            call()

    def _show(self, what: str, count: int, total: int) -> None:
        self.banner.say(f"{what}…", {"Cancel": self.cancel}, (count, total))

    def tell(self, message: str) -> None:
        self.banner.say(message, {"Close": self.banner.hide})

    def cancel(self) -> None:
        self._cancelled.set()
        self.banner.hide()

    def stop(self) -> None:
        self.cancel()
        for thread in self._threads:
            thread.join(timeout=10)
