"""Notice when another program changes the open file. Nothing is polled."""

import os

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer
from PySide6.QtWidgets import QApplication

from emendo import EmendoError
from emendo.ui.banner import Banner
from emendo.ui.editor import Editor
from emendo.ui.files import Files

_SETTLE_MS = 300  # other programs save in several steps


class Watching(QObject):
    def __init__(self, editor: Editor, files: Files) -> None:
        super().__init__(files)
        self._editor, self._files = editor, files
        self.banner = Banner()
        self._warned = False
        self._watcher = QFileSystemWatcher(self)
        self._soon = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._soon.timeout.connect(self._look)
        self._watcher.fileChanged.connect(self.look_soon)
        self._watcher.directoryChanged.connect(self.look_soon)
        files.settled.connect(self._begin)

    def look_soon(self) -> None:
        self._soon.start()

    def stop(self) -> None:
        self._soon.stop()
        self._watcher.blockSignals(True)

    def _begin(self) -> None:
        self._warned = False
        self.banner.hide()
        if self._editor.syntax == "docx":
            note = "This Word document is open for review: accept or reject fixes, then save. Its formatting is kept."
            self.banner.say(note, {"Save with tracked changes…": lambda: self._files.save_as(tracking=True)})
        self._watch()

    def _watch(self) -> None:
        """The folder too: a file that is replaced by a new one is no longer watched."""
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if path := self._files.path:
            for each in filter(os.path.exists, (path, path.parent)):
                self._watcher.addPath(str(each))

    def _reload(self) -> None:
        try:
            self._files.reload()
        except EmendoError as error:
            self._warn(f"Could not reload {error}. Your text is still here.", offer_reload=False)

    def _warn(self, text: str, offer_reload: bool) -> None:
        self._warned = True
        self._editor.document().setModified(True)  # the window now holds the only copy
        reload = {"Reload, and lose my changes": self._reload} if offer_reload else {}
        self.banner.say(text, {**reload, "Keep my text": self.banner.hide})

    def _look(self) -> None:
        if QApplication.activeModalWidget():  # the text must not change under a question about it
            self._soon.start()
            return
        self._watch()
        path, state = self._files.path, self._files.state_on_disk()
        if path is None or state == "same" or self._warned:
            return
        if state == "gone":
            self._warn(f"{path.name} was moved or deleted. Save to write it again.", offer_reload=False)
        elif self._editor.document().isModified():
            self._warn(f"{path.name} was changed by another program, and you have unsaved changes.", offer_reload=True)
        else:
            self._reload()
