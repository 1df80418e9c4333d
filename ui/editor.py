"""The text widget: it draws the marks, applies fixes, and says which mark the mouse is on."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCursor,
    QWheelEvent,
)
from PySide6.QtWidgets import QPlainTextEdit

from emendo.ui import underlines
from emendo.ui.line_endings import for_editing
from emendo.ui.marks import Mark, Marks
from emendo.ui.mirror import Mirror, plain
from emendo.ui.positions import units

_LINE_CHARACTERS = 72
_WORD_BEFORE = re.compile(r"( *)([\w'’]*)\Z")
_WORD_AFTER = re.compile(r"[\w'’]*")


class Editor(QPlainTextEdit):
    hovered = Signal(object)  # a mark, or None
    clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("editor")
        self.setAccessibleName("Text")
        self.setPlaceholderText("Write or paste your text. It stays on this computer.")
        self.setMouseTracking(True)
        font = self.font()
        font.setFamilies(["Georgia", "Noto Serif", "serif"])
        font.setPointSizeF(max(font.pointSizeF() * 1.2, 13))
        self.setFont(font)
        self.document().setDocumentMargin(20)
        self.marks = Marks(self)
        self.mirror = Mirror(self.document())
        self._current: Mark | None = None
        self._fixing = False
        self._keyed = False  # whether the change in hand comes from the keyboard
        self.mirror.edited.connect(self._follow)
        self.marks.changed.connect(self.viewport().update)
        self.cursorPositionChanged.connect(self._leave_word)

    def text(self) -> str:
        return plain(self.document().toRawText())

    def load(self, text: str) -> None:
        """Show another text, with no undo history."""
        self.clear()
        self.setPlainText(" " + for_editing(text))  # PySide takes a first U+FEFF or U+FFFE for a byte-order mark
        QTextCursor(self.document()).deleteChar()
        self.document().clearUndoRedoStacks()

    def visible_span(self) -> tuple[int, int]:
        corners = QPoint(0, 0), self.viewport().rect().bottomRight()
        start, end = (self.cursorForPosition(corner).position() for corner in corners)
        return start, end

    def highlight(self, mark: Mark | None) -> None:
        self._current = mark
        self.viewport().update()

    def go_to(self, mark: Mark) -> None:
        cursor = self.textCursor()
        cursor.setPosition(mark.start)
        self.setTextCursor(cursor)
        start, end = self.visible_span()
        if not start <= mark.start <= mark.end <= end:
            self.centerCursor()

    def mark_at(self, point: QPointF) -> Mark | None:
        position = self.cursorForPosition(point.toPoint()).position()
        near = sorted(self.marks.between(position - 2, position + 2), key=lambda mark: mark.end - mark.start)
        return next((mark for mark in near if any(box.contains(point) for box in underlines.boxes(self, mark))), None)

    def fix(self, fixes: Sequence[tuple[Mark, str]]) -> None:
        """Write each replacement, all as one undo step. A mark that no longer sits on its words is passed over."""
        shown = set(self.marks.shown)
        fixes = [
            (mark, new)
            for mark, new in fixes
            if mark in shown and self.mirror.text(mark.start, mark.end) == mark.original
        ]
        if not fixes:
            return
        edits = [(mark.start, mark.end - mark.start, units(new)) for mark, new in fixes]
        cursor = QTextCursor(self.document())
        cursor.setPosition(fixes[-1][0].end)
        self._fixing = True  # Qt reports the whole block as one change, which would drop every mark between fixes
        cursor.beginEditBlock()
        cursor.setBlockFormat(cursor.blockFormat())  # this changes nothing, but keeps typing out of the undo step
        for mark, new in reversed(fixes):
            cursor.setPosition(mark.start)
            cursor.setPosition(mark.end, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(new)
        cursor.setBlockFormat(cursor.blockFormat())
        cursor.endEditBlock()
        self._fixing = False
        self.marks.follow(edits)

    def _follow(self, position: int, removed: int, added: int) -> None:
        if not self._fixing:
            self.marks.follow([(position, removed, added)])
        self.marks.set_typing(self._word_at(position + added) if self._keyed and max(removed, added) <= 4 else None)

    def _word_at(self, position: int) -> tuple[int, int, int]:
        before = _WORD_BEFORE.search(self.mirror.text(position - 60, position))
        after = _WORD_AFTER.match(self.mirror.text(position, position + 60))
        assert before and after  # both patterns match the empty string
        start = position - units(before[2])
        if not before[2]:
            return start - len(before[1]), start, start
        return start, start, position + units(after[0])

    def _leave_word(self) -> None:
        if not self._keyed:
            self.marks.set_typing(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.InsertLineSeparator):  # Qt would put U+2028 in the file
            self.insertPlainText("\n")
            self.ensureCursorVisible()
            return
        self._keyed = event.text() == "\b" or (event.text() != "" and event.text().isprintable())
        super().keyPressEvent(event)
        self._keyed = False

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._keyed = True
        super().inputMethodEvent(event)
        self._keyed = False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._leave_word()

    def createMimeDataFromSelection(self) -> QMimeData:
        """Qt's own would turn non-breaking spaces into spaces."""
        data = QMimeData()
        data.setText(plain(self.textCursor().selectedText()))
        return data

    def insertFromMimeData(self, source: QMimeData) -> None:
        if source.hasText():
            self.insertPlainText(for_editing(source.text()))
            self.ensureCursorVisible()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for mark in self.marks.between(*self.visible_span()):
                for box in underlines.boxes(self, mark):
                    if box.intersects(event.rect()):
                        underlines.draw(painter, mark, box, mark is self._current)

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = max((self.width() - self.fontMetrics().horizontalAdvance("x" * _LINE_CHARACTERS)) // 2, 0)
        self.setViewportMargins(side, 0, side, 0)
        super().resizeEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self.hovered.emit(None if event.buttons() else self.mark_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.marks.set_typing(None)
        self.clicked.emit(None if self.textCursor().hasSelection() else self.mark_at(event.position()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent) and not self.viewport().underMouse():  # the margins scroll too
            self.wheelEvent(event)
            return True
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.hovered.emit(None)
        return super().viewportEvent(event)
