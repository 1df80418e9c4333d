"""The side panel that lists the suggestions."""

from itertools import compress, count
from operator import is_not
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QFrame, QHBoxLayout, QListView, QStyle, QStyledItemDelegate, QVBoxLayout

from emendo.ui import theme, widgets
from emendo.ui.chart import Chart
from emendo.ui.marks import Mark, Marks

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_FEW = 200  # more new rows than this are set in one go


class _Model(QStringListModel):
    """Its strings are for screen readers. A model written in Python would be called for every row at each layout."""

    def __init__(self) -> None:
        super().__init__()
        self.marks: list[Mark] = []

    def take(self, marks: list[Mark]) -> None:
        old, self.marks = self.marks, marks
        head = _shared(old, marks)
        tail = _shared(old[head:][::-1], marks[head:][::-1])
        if len(marks) - head - tail > _FEW:
            self.setStringList(list(map(_spoken, marks)))
            return
        self.removeRows(head, len(old) - head - tail)
        self.insertRows(head, len(marks) - head - tail)
        for row in range(head, len(marks) - tail):
            self.setData(self.index(row), _spoken(marks[row]))


def _shared(a: list[Mark], b: list[Mark]) -> int:
    return next(compress(count(), map(is_not, a, b)), min(len(a), len(b)))


def _spoken(mark: Mark) -> str:
    return f"{mark.suggestion.tag}. {mark.suggestion.message}"


def _pieces(mark: Mark) -> list[tuple[str, str]]:
    """A row's second line, as (text, part). An insertion or a lone mark is shown with the word before it."""
    old, new = " ".join(mark.original.split()), " ".join(mark.suggestion.replacements[0].split())
    if any(map(str.isalpha, old)) and new:
        return [(old, "old"), ("→", "context"), (new, "new")]
    before, after = mark.before, mark.after
    return [piece for piece in ((before, "context"), (old, "old"), (new, "new"), (after, "context")) if piece[0]]


class _Row(QStyledItemDelegate):
    def __init__(self, model: _Model) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: Any, index: Index) -> QSize:
        return QSize(0, 2 * option.fontMetrics.height() + 24)

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        mark = self._model.marks[index.row()]
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        box = QRectF(option.rect).adjusted(10.5, 3.5, -10.5, -2.5)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(theme.colour(mark.kind if selected else "line"))
        painter.setBrush(theme.colour(mark.kind, 24) if selected else theme.colour("card"))
        painter.drawRoundedRect(box, 7, 7)
        top = box.adjusted(10, 6, -10, -box.height() / 2)
        painter.setPen(theme.colour(mark.kind))
        painter.drawText(top, Qt.AlignmentFlag.AlignRight, mark.suggestion.tag)
        painter.setPen(theme.colour("faint"))
        room = int(top.width()) - option.fontMetrics.horizontalAdvance(mark.suggestion.tag) - 8
        painter.drawText(top, option.fontMetrics.elidedText(mark.title, Qt.TextElideMode.ElideRight, room))
        line = box.adjusted(10, box.height() / 2 + 1, -10, 0)
        for text, part in _pieces(mark):
            font = QFont(option.font)
            font.setStrikeOut(part == "old")
            font.setBold(part == "new")
            metrics = QFontMetrics(font)
            painter.setFont(font)
            painter.setPen(theme.colour({"old": "text", "new": "accent", "context": "faint"}[part]))
            painter.drawText(line, metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(line.width())))
            line.setLeft(min(line.left() + metrics.horizontalAdvance(text + " "), line.right()))
        painter.restore()


class Panel(QFrame):
    picked = Signal(object)
    correct_all = Signal()

    def __init__(self, marks: Marks) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setMinimumWidth(260)
        self._marks, self._model = marks, _Model()
        self._current: Mark | None = None
        self._selecting = False
        self.heading = widgets.label(name="heading")
        self.button = widgets.button("Correct all", self.correct_all.emit, primary=True)
        self.list = QListView(uniformItemSizes=True)
        self.list.setAccessibleName("Suggestions")
        self.list.setModel(self._model)
        self.list.setItemDelegate(_Row(self._model))
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.chart = Chart(marks)
        self.list.selectionModel().currentChanged.connect(self._pick)
        self.list.clicked.connect(self._pick)
        top = QHBoxLayout()
        top.setContentsMargins(14, 10, 10, 4)
        top.addWidget(self.heading, 1)
        top.addWidget(self.button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(top)
        layout.addWidget(self.list, 1)
        layout.addWidget(self.chart)
        marks.changed.connect(self._refresh)
        self._refresh()

    def select(self, mark: Mark | None) -> None:
        self._current, self._selecting = mark, True
        marks = self._model.marks
        self.list.setCurrentIndex(self._model.index(marks.index(mark)) if mark and mark in marks else _ROOT)
        self._selecting = False

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid() and not self._selecting:
            self.picked.emit(self._model.marks[index.row()])

    def _refresh(self) -> None:
        scrolled = self.list.verticalScrollBar().value()
        self._selecting = True  # Qt moves the current row when it is removed
        self._model.take(self._marks.shown)
        self.select(self._current)
        self.list.verticalScrollBar().setValue(scrolled)
        total = len(self._marks.shown)
        self.heading.setText(f"{total:,} suggestion{'s' * (total > 1)}" if total else "No suggestions")
        self.button.setEnabled(any(mark.suggestion.automatic for mark in self._marks.shown))
