"""Keep a copy of unsaved work, and offer back what a killed window left."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from emendo import EmendoError
from emendo.ui.banner import Banner
from emendo.ui.drafts import Draft, Slot, left_behind
from emendo.ui.editor import Editor
from emendo.ui.files import Files
from emendo.ui.priority import give_way

EVERY_MS = 2000


def _offer(slot: Slot, draft: Draft) -> str:
    name = Path(draft.path).name or f"“{' '.join(draft.text[:200].split()[:6])}…”"
    when = ""
    with suppress(OSError):
        when = datetime.fromtimestamp(slot.file.stat().st_mtime).strftime(" on %d %B at %H:%M")
    return f"Emendo was stopped{when} with unsaved work: {name}"


class Recovery(QObject):
    noted = Signal(str)

    def __init__(self, editor: Editor, files: Files) -> None:
        super().__init__(files)
        self._editor, self._files = editor, files
        self.banner = Banner()
        self._slot = Slot()
        self._offered: list[tuple[Slot, Draft]] = []
        self._failing = False
        self._disk = ThreadPoolExecutor(1, "recovery", give_way)  # one thread, so no removal overtakes a write
        self._timer = QTimer(self, singleShot=True, interval=EVERY_MS)
        self._timer.timeout.connect(self._keep)
        editor.mirror.edited.connect(self._schedule)
        editor.modificationChanged.connect(self._schedule)
        files.settled.connect(self._keep)

    def offer(self) -> None:
        self._offered = list(left_behind(self.noted.emit))
        self._offer_next()

    def stop(self) -> None:
        """A clean close. What was offered and not answered stays for the next start."""
        self._timer.stop()
        self._timer.blockSignals(True)
        self._disk.shutdown()
        self._slot.remove()
        self._put_off()

    def _schedule(self) -> None:
        if not self._timer.isActive():  # not restarted: steady typing must not put it off
            self._timer.start()

    def _keep(self) -> None:
        if self._editor.document().isModified():
            self._disk.submit(self._write, self._files.draft())
        else:
            self._disk.submit(self._slot.remove)

    def _write(self, draft: Draft) -> bool:
        try:
            self._slot.write(draft)
            self._failing = False
        except (EmendoError, OSError) as error:
            if not self._failing:
                self.noted.emit(f"No recovery copy is being kept, so save often: {error}.")
            self._failing = True
        return not self._failing

    def _offer_next(self) -> None:
        self.banner.hide()
        if self._offered:
            actions = {"Restore": self._restore, "Discard": self._discard, "Later": self._put_off}
            self.banner.say(_offer(*self._offered[0]), actions)

    def _restore(self) -> None:
        if self._files.may_discard():
            slot, draft = self._offered.pop(0)
            self._files.restore(draft)
            if self._disk.submit(self._write, self._files.draft()).result():
                slot.remove()
            self._offer_next()

    def _discard(self) -> None:
        self._offered.pop(0)[0].remove()
        self._offer_next()

    def _put_off(self) -> None:
        while self._offered:
            self._offered.pop()[0].release()
        self.banner.hide()
