"""A page with two texts side by side, and a list of what differs between them."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPlainTextEdit, QTreeWidget, QVBoxLayout, QWidget

from emendo.ui import widgets


class Side(QPlainTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setObjectName("editor")
        self.setAccessibleName(name)
        self.document().setDocumentMargin(18)
        self.caption = widgets.label(name, "caption")


class SideBySide(QWidget):
    finished = Signal()

    def __init__(self, editor: QWidget, sides: tuple[Side, Side], *extras: QWidget) -> None:
        """`extras` go under the list."""
        super().__init__()
        self._styled_as, self._sides = editor, sides
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setUniformRowHeights(True)
        self.tree.setAccessibleName("Changes")
        self.summary = widgets.label(name="heading")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        for side in sides:
            frame = QFrame()
            frame.setObjectName("side")
            column = QVBoxLayout(frame)
            column.setContentsMargins(0, 12, 1, 0)
            side.caption.setMinimumWidth(1)  # a long name must not widen the window
            column.addWidget(side.caption)
            column.addWidget(side)
            layout.addWidget(frame, 3)
        column = QVBoxLayout()
        column.setContentsMargins(12, 12, 12, 12)
        column.setSpacing(6)
        for widget in (self.summary, self.tree, *extras, widgets.button("Back to the editor", self.finished.emit)):
            column.addWidget(widget)
        layout.addLayout(column, 2)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        for side in self._sides:
            side.setFont(self._styled_as.font())
        self.tree.setFocus()
