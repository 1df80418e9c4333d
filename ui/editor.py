"""The text widget: it draws the marks, applies fixes, and says which mark the mouse is on."""

import re
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, Signal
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

from emendo import Document
from emendo.ui import underlines
from emendo.ui.line_endings import for_editing
from emendo.ui.marks import Mark, Marks
from emendo.ui.mirror import Mirror, plain
from emendo.ui.positions import units

_ZOOM = range(-5, 13)
_LINE_CHARACTERS = 72
_NOT_TYPING = [QKeySequence.StandardKey[name] for name in ("Undo", "Redo", "Paste", "Cut")]  # these may carry a letter
_WORD_BEFORE = re.compile(r"( *)([\w'’]*)\Z")
_WORD_AFTER = re.compile(r"[\w'’]*")


def bounded_zoom(steps: int) -> int:
    return max(_ZOOM[0], min(steps, _ZOOM[-1]))


class Editor(QPlainTextEdit):
    edited = Signal(int, int, int)  # as the mirror's, but before the marks follow, so that checking stops at once
    hovered = Signal(object)  # a mark, or None
    clicked = Signal(object)
    reinterpreted = Signal()  # another text, or the same in another syntax
    zoomed = Signal(int)  # steps asked for with the wheel

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("editor")
        self.setAccessibleName("Text")
        self.setPlaceholderText("Write or paste your text. It stays on this computer.")
        self.setMouseTracking(True)
        font = self.font()
        font.setFamilies(["Georgia", "Noto Serif", "serif"])
        self._points = max(font.pointSizeF() * 1.2, 13)
        self.setFont(font)
        self.set_zoom(0)
        self._template = Document()
        self._wheel = 0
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

    def snapshot(self) -> Document:
        return replace(self._template, text=self.mirror.text())

    @property
    def syntax(self) -> str:
        return self._template.syntax

    def set_syntax(self, syntax: str) -> None:
        if syntax != self.syntax:
            self._template = replace(self._template, syntax=syntax)
            self.reinterpreted.emit()

    def load(self, document: Document) -> None:
        """Show another text, with no undo history. A .docx takes fixes, but no typing."""
        self._template = document
        self.clear()
        self.setPlainText(" " + for_editing(document.text))  # PySide takes a first U+FEFF for a byte-order mark
        self._drop_first()
        self.document().clearUndoRedoStacks()
        self.setReadOnly(document.syntax == "docx")
        self.setTextInteractionFlags(self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard)
        self.reinterpreted.emit()

    def rewrite(self, text: str) -> None:
        """Put `text` in place of everything, as one undo step."""
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(" " + for_editing(text))
        self._drop_first()
        cursor.endEditBlock()

    def _drop_first(self) -> None:
        """One position exactly: `deleteChar` would take a following accent too."""
        cursor = QTextCursor(self.document())
        cursor.setPosition(1, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()

    def set_zoom(self, steps: int) -> None:
        font = self.font()
        font.setPointSizeF(self._points * 1.1 ** bounded_zoom(steps))
        self.setFont(font)
        self._centre_lines()

    def _centre_lines(self) -> None:
        side = max((self.width() - self.fontMetrics().horizontalAdvance("x" * _LINE_CHARACTERS)) // 2, 0)
        self.setViewportMargins(side, 0, side, 0)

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

    def fix(self, fixes: Sequence[tuple[Mark, str]], among: Marks | None = None) -> None:
        """Write each replacement, all as one undo step. A mark that no longer sits on its words is passed over."""
        shown = set((among or self.marks).shown)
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
        self.edited.emit(position, removed, added)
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
        if event.matches(QKeySequence.StandardKey.InsertLineSeparator) and not self.isReadOnly():
            self.insertPlainText("\n")  # Qt would put U+2028 in the file
            self.ensureCursorVisible()
            return
        typed = event.text() == "\b" or (event.text() != "" and event.text().isprintable())
        self._keyed = typed and not any(map(event.matches, _NOT_TYPING))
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

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """A dragged file is the window's to open."""
        return source.hasText() and not any(url.isLocalFile() for url in source.urls())

    def insertFromMimeData(self, source: QMimeData) -> None:
        if source.hasText() and not self.isReadOnly():
            self.insertPlainText(for_editing(source.text()))
            self.ensureCursorVisible()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            top, bottom = (
                self.cursorForPosition(x).block() for x in (event.rect().topLeft(), event.rect().bottomLeft())
            )
            start, end = self.visible_span()
            for mark in self.marks.between(max(start, top.position()), min(end, bottom.position() + bottom.length())):
                for box in underlines.boxes(self, mark):
                    if box.intersects(event.rect()):
                        underlines.draw(painter, mark, box, mark is self._current)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._centre_lines()
        super().resizeEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
            return
        self._wheel += event.angleDelta().y()
        if steps := int(self._wheel / 120):
            self._wheel = 0
            self.zoomed.emit(steps)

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
