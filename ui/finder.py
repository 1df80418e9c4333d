"""The bar for find and replace."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QCheckBox, QFrame, QHBoxLayout, QLineEdit

from emendo.ui import widgets
from emendo.ui.editor import Editor

_Flag = QTextDocument.FindFlag


def _field(name: str) -> QLineEdit:
    field = QLineEdit(placeholderText=name)
    field.setAccessibleName(name)
    return field


class Finder(QFrame):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.setObjectName("finder")
        self._editor = editor
        self.wanted, self.replacement = _field("Find"), _field("Replace with")
        self.case, self.result = QCheckBox("Match case"), widgets.label(name="faint")
        self.result.setMinimumWidth(self.fontMetrics().horizontalAdvance("Replaced 000"))
        self._replacing = [
            self.replacement,
            widgets.button("Replace", self.replace_one),
            widgets.button("Replace all", self.replace_all),
        ]
        layout = QHBoxLayout(self)
        layout.setContentsMargins(12, 6, 10, 6)
        steps = widgets.button("Previous", lambda: self.step(-1)), widgets.button("Next", lambda: self.step(1))
        for widget in (self.wanted, *steps, self.case, self.result, *self._replacing):
            layout.addWidget(widget)
        layout.addWidget(widgets.button("Close", self.dismiss))
        self.setTabOrder(self.wanted, self.replacement)
        self.wanted.textEdited.connect(lambda: self.step(0))
        self.wanted.returnPressed.connect(lambda: self.step(1))
        self.replacement.returnPressed.connect(self.replace_one)
        editor.reinterpreted.connect(self.hide)
        self.hide()

    def open(self, replacing: bool) -> None:
        selected = self._editor.textCursor().selectedText()
        if 0 < len(selected) < 100 and "\u2029" not in selected:
            self.wanted.setText(selected)
        for widget in self._replacing:
            widget.setVisible(replacing and not self._editor.isReadOnly())
        self.show()
        self.wanted.selectAll()
        self.wanted.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def dismiss(self) -> None:
        if self.isVisible():
            self.hide()
            self._editor.setFocus()

    def _find(self, position: int, backward: bool = False) -> QTextCursor:
        flags = _Flag.FindCaseSensitively if self.case.isChecked() else _Flag(0)
        return self._editor.document().find(
            self.wanted.text(), position, flags | (_Flag.FindBackward if backward else _Flag(0))
        )

    def step(self, direction: int) -> None:
        """Select the next match (1), the one before (-1) or the nearest (0), wrapping round."""
        cursor, backward = self._editor.textCursor(), direction < 0
        found = self._find(cursor.selectionEnd() if direction > 0 else cursor.selectionStart(), backward)
        if found.isNull():
            found = self._find(self._editor.document().characterCount() - 1 if backward else 0, backward)
        self.result.setText("Not found" if found.isNull() and self.wanted.text() else "")
        if not found.isNull():
            self._editor.setTextCursor(found)

    def replace_one(self) -> None:
        """Replace the selection if it is a match, and go to the next."""
        cursor = self._editor.textCursor()
        found = self._find(cursor.selectionStart())
        same = (found.selectionStart(), found.selectionEnd()) == (cursor.selectionStart(), cursor.selectionEnd())
        if same and not found.isNull() and not self._editor.isReadOnly():
            cursor.insertText(self.replacement.text())
            self._editor.setTextCursor(cursor)
        self.step(1)

    def replace_all(self) -> None:
        block, position, count = QTextCursor(self._editor.document()), 0, 0
        block.beginEditBlock()
        while not self._editor.isReadOnly() and not (found := self._find(position)).isNull():
            found.insertText(self.replacement.text())
            position, count = found.position(), count + 1
        block.endEditBlock()
        self.result.setText(f"Replaced {count:,}")
