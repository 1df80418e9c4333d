"""New, open, save and save as. Nothing unsaved is dropped without asking."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from emendo import Document, EmendoError
from emendo.ui import widgets
from emendo.ui.editor import Editor
from emendo.ui.line_endings import for_saving

_FILTER = "Text (*.txt *.text);;All files (*)"
_Button = QMessageBox.StandardButton


class Files:
    def __init__(self, window: QWidget, editor: Editor) -> None:
        self._window, self._editor = window, editor
        self.path: Path | None = None
        self._stored = Document()  # as it was last read or written
        editor.modificationChanged.connect(window.setWindowModified)
        self._remember(None, self._stored)

    def _remember(self, path: Path | None, document: Document) -> None:
        self.path, self._stored = path, document
        self._editor.document().setModified(False)
        self._window.setWindowTitle(f"{path.name if path else 'Untitled'}[*] — Emendo")

    def _show(self, path: Path | None, document: Document) -> None:
        self._editor.load(document.text)
        self._remember(path, document)

    def may_discard(self) -> bool:
        """Offer to save unsaved work. False if the writer would rather stay, or the save failed."""
        if not self._editor.document().isModified():
            return True
        name = self.path.name if self.path else "this text"
        answer = widgets.ask(
            self._window, f"Save the changes to {name}?", _Button.Save | _Button.Discard | _Button.Cancel
        )
        return answer == _Button.Discard or (answer == _Button.Save and self.save())

    def new(self) -> None:
        if self.may_discard():
            self._show(None, Document())

    def open(self, path: Path) -> None:
        try:
            self._show(path.absolute(), Document.read(path))
        except EmendoError as error:
            widgets.ask(self._window, f"Could not open {error}.")

    def choose_and_open(self) -> None:
        if self.may_discard():
            name, _ = QFileDialog.getOpenFileName(
                self._window, "Open", str(self.path.parent if self.path else ""), _FILTER
            )
            if name:
                self.open(Path(name))

    def save(self) -> bool:
        if self.path is None:
            return self.save_as()
        question = f"{self.path.name} was changed by another program. Replace it with your text?"
        return (not self._changed_on_disk(self.path) or self._confirm(question)) and self._write(self.path)

    def save_as(self) -> bool:
        name, _ = QFileDialog.getSaveFileName(self._window, "Save as", str(self.path or "Untitled.txt"), _FILTER)
        return bool(name) and self._write(Path(name))

    def _confirm(self, question: str) -> bool:
        return widgets.ask(self._window, question, _Button.Yes | _Button.Cancel) == _Button.Yes

    def _changed_on_disk(self, path: Path) -> bool:
        try:
            return path.read_bytes() != self._stored.to_bytes()
        except OSError:
            return False  # there is nothing to lose, or the write will say what is wrong

    def _write(self, path: Path) -> bool:
        document = replace(self._stored, text=for_saving(self._editor.text(), self._stored.text))
        try:
            document.to_bytes()
        except EmendoError as error:
            if not self._confirm(f"In this file, {error}. Save it as UTF-8 instead?"):
                return False
            document = Document(document.text)
        try:
            document.write(path)
        except EmendoError as error:
            widgets.ask(self._window, f"Emendo {error}. Your text is still here.")
            return False
        self._remember(path, document)
        return True
