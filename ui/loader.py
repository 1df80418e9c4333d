"""Set up and load the models in the background."""

import threading
from functools import partial

from PySide6.QtCore import QObject, Signal

from emendo import Checker, Settings, is_set_up
from emendo.ui.priority import give_way


class _Cancelled(Exception):
    pass


class Loader(QObject):
    progressed = Signal(str, int, int)
    noted = Signal(str)
    loaded = Signal(object, bool)  # a checker, and whether it is the one asked for
    failed = Signal(str)
    _relayed = Signal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._cancelled = threading.Event()
        self._threads: list[threading.Thread] = []
        self._relayed.connect(self._relay)

    def load(self, settings: Settings) -> None:
        self.cancel()
        self._cancelled = threading.Event()
        thread = threading.Thread(target=self._run, args=(settings, self._cancelled), name="loader", daemon=True)
        self._threads.append(thread)
        thread.start()

    def cancel(self) -> None:
        self._cancelled.set()

    def stop(self) -> None:
        """Wait for a model that is loading, but not for a download that hangs."""
        self.cancel()
        for thread in self._threads:
            thread.join(timeout=10)

    def _relay(self, cancelled: threading.Event, signal: str, arguments: tuple[object, ...]) -> None:
        """Back on the window's thread, where a cancelled load's last words can be dropped."""
        if not cancelled.is_set():
            getattr(self, signal).emit(*arguments)

    def _run(self, settings: Settings, cancelled: threading.Event) -> None:
        def send(signal: str, *arguments: object) -> None:
            if cancelled.is_set():
                raise _Cancelled
            self._relayed.emit(cancelled, signal, arguments)

        give_way(10)  # for the networks' threads
        steps: set[str] = set()
        stand_in = not settings.light

        def progress(step: str, done: int, total: int) -> None:
            nonlocal stand_in
            send("progressed", step, done, total)
            if stand_in and total and step not in steps and is_set_up(light=True):
                stand_in = False  # the tagger is useful while the writer downloads
                send("loaded", Checker(light=True, device=settings.device), False)
            steps.add(step)

        try:
            notify = partial(send, "noted")
            send(
                "loaded", Checker(light=settings.light, device=settings.device, progress=progress, notify=notify), True
            )
        except Exception as error:  # whatever the models do, editing goes on
            if not cancelled.is_set():
                self._relayed.emit(cancelled, "failed", (str(error) or type(error).__name__,))
