"""New, open, save and save as. Nothing unsaved is dropped without asking."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from emendo import Document, EmendoError
from emendo.ui import widgets
from emendo.ui.drafts import Draft
from emendo.ui.editor import Editor
from emendo.ui.line_endings import for_saving

_TEXT = "Text (*.txt *.text *.md *.markdown *.tex);;All files (*)"
_WORD = "Word documents (*.docx)"
_ANY = "Documents (*.txt *.text *.md *.markdown *.tex *.docx);;All files (*)"
_Button = QMessageBox.StandardButton


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _digest_on_disk(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


class Files(QObject):
    settled = Signal()  # a text was opened or saved

    def __init__(self, window: QWidget, editor: Editor) -> None:
        super().__init__(window)
        self._window, self._editor = window, editor
        self.path: Path | None = None
        self._stored = Document()  # as it was last read or written
        self._digest: str | None = None  # of the file then
        self._tracking = False
        editor.modificationChanged.connect(window.setWindowModified)
        self._remember(None, self._stored, None)

    def _remember(self, path: Path | None, document: Document, digest: str | None) -> None:
        self.path, self._stored, self._digest = path, document, digest
        self._editor.document().setModified(False)
        name = path.name.replace("[*]", "[*][*]") if path else "Untitled"
        self._window.setWindowTitle(f"{name}[*] — Emendo")
        self.settled.emit()

    def show(self, document: Document, path: Path | None = None) -> None:
        self._tracking = False
        self._editor.load(document)
        self._remember(path, document, _digest(document.to_bytes()) if path else None)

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
            self.show(Document())

    def open(self, path: Path) -> None:
        try:
            self.show(Document.read(path), path.absolute())
        except EmendoError as error:
            widgets.ask(self._window, f"Could not open {error}.")

    def switch_to(self, path: Path) -> None:
        if self.may_discard():
            self.open(path)

    def choose(self, title: str) -> Path | None:
        name, _ = QFileDialog.getOpenFileName(self._window, title, str(self.path.parent if self.path else ""), _ANY)
        return Path(name) if name else None

    def choose_and_open(self) -> None:
        if path := self.choose("Open"):
            self.switch_to(path)

    def state_on_disk(self) -> str:
        """One of "same", "changed" and "gone"."""
        digest = _digest_on_disk(self.path) if self.path else self._digest
        return "same" if digest == self._digest else "changed" if digest else "gone"

    def reload(self) -> None:
        """Show the file as it is now, at the same place. Raises EmendoError."""
        assert self.path
        editor, bar = self._editor, self._editor.verticalScrollBar()
        position, scrolled = editor.textCursor().position(), bar.value()
        self.show(Document.read(self.path, syntax=editor.syntax), self.path)
        cursor = editor.textCursor()
        cursor.setPosition(min(position, editor.document().characterCount() - 1))
        editor.setTextCursor(cursor)
        bar.setValue(scrolled)

    def draft(self) -> Draft:
        return Draft(self._editor.mirror.text(), str(self.path or ""), self._editor.syntax, self._digest or "")

    def restore(self, draft: Draft) -> None:
        """Show a draft as unsaved changes to its file; or untitled, if that is gone or is a .docx that has changed."""
        path, document = None, Document(syntax="plain" if draft.syntax == "docx" else draft.syntax)
        if draft.path and (draft.syntax != "docx" or _digest_on_disk(Path(draft.path)) == draft.digest):
            with suppress(EmendoError):
                path, document = Path(draft.path), Document.read(draft.path, syntax=draft.syntax)
        self.show(document, path)
        self._editor.rewrite(draft.text)
        self._editor.document().setModified(True)
        self._digest = draft.digest if path else None  # so that a save asks, if the file has changed since

    def with_line_endings(self, text: str) -> str:
        return for_saving(text, self._stored.text)

    def save(self) -> bool:
        if self.path is None:
            return self.save_as()
        question = f"{self.path.name} was changed by another program. Replace it with your text?"
        return (self.state_on_disk() != "changed" or self._confirm(question)) and self._write(self.path, self._tracking)

    def save_as(self, tracking: bool = False) -> bool:
        word = self._editor.syntax == "docx"
        untitled = "Untitled" + {"markdown": ".md", "latex": ".tex"}.get(self._editor.syntax, ".txt")
        title = "Save with tracked changes" if tracking else "Save as"
        name, _ = QFileDialog.getSaveFileName(self._window, title, str(self.path or untitled), _WORD if word else _TEXT)
        if not name:
            return False
        syntax = Document.syntax_of(name)
        if (syntax == "docx") != word:
            need = "must end" if word else "cannot end"
            widgets.ask(
                self._window, f"Emendo saves a document in the format that it has, so the name {need} in .docx."
            )
            return False
        saved = self._write(Path(name), tracking)
        if saved and syntax != "plain":
            self._editor.set_syntax(syntax)
        return saved

    def _confirm(self, question: str) -> bool:
        return widgets.ask(self._window, question, _Button.Yes | _Button.Cancel) == _Button.Yes

    def _write(self, path: Path, tracking: bool) -> bool:
        document = replace(self._stored, text=self.with_line_endings(self._editor.text()))
        try:
            if document.syntax != "docx":
                document.to_bytes()
        except EmendoError as error:
            if not self._confirm(f"In this file, {error}. Save it as UTF-8 instead?"):
                return False
            document = replace(document, encoding="utf-8", mark=b"")
        try:
            document.write(path, track_changes=tracking)
        except EmendoError as error:
            widgets.ask(self._window, f"Emendo {error}. Your text is still here.")
            return False
        self._tracking = tracking
        self._remember(path, document, _digest_on_disk(path))
        return True
