"""A small bar chart of the kinds of error that the text has most."""

from collections import Counter

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from emendo.resources import tag_notes
from emendo.ui import theme
from emendo.ui.marks import Marks

_BARS, _MARGIN = 4, 14


class Chart(QWidget):
    def __init__(self, marks: Marks) -> None:
        super().__init__()
        self.setAccessibleName("Most frequent kinds of error")
        self._marks = marks
        self.counts: list[tuple[str, int]] = []
        self._later = QTimer(self, singleShot=True, interval=250)  # not while a key is being handled
        self._later.timeout.connect(self._count)
        marks.changed.connect(self._schedule)
        self.hide()

    def _schedule(self) -> None:
        if not self._later.isActive():
            self._later.start()

    def _row(self) -> int:
        return self.fontMetrics().height() + 5

    def _count(self) -> None:
        self.counts = Counter([mark.suggestion.tag for mark in self._marks.shown]).most_common(_BARS)
        self.setAccessibleDescription(", ".join(f"{tag_notes()[tag]['title']} {n}" for tag, n in self.counts))
        self.setFixedHeight(self._row() * (len(self.counts) + 1) + 2 * 10)
        self.setVisible(len(self.counts) > 1)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        middle, metrics = Qt.AlignmentFlag.AlignVCenter, self.fontMetrics()
        row = QRectF(_MARGIN, 10, self.width() - 2 * _MARGIN, self._row())
        names, numbers = row.width() * 0.56, metrics.horizontalAdvance("0000")
        with QPainter(self) as painter:
            painter.setPen(theme.colour("line"))
            painter.drawLine(0, 0, self.width(), 0)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.colour("faint"))
            painter.drawText(row, middle, "Most often in this text")
            for tag, count in self.counts:
                row.translate(0, row.height())
                note = tag_notes()[tag]
                painter.setPen(theme.colour("text"))
                painter.drawText(
                    row, middle, metrics.elidedText(note["title"], Qt.TextElideMode.ElideRight, int(names) - 6)
                )
                painter.drawText(row, middle | Qt.AlignmentFlag.AlignRight, str(count))
                length = max((row.width() - names - numbers) * count / self.counts[0][1], 4)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.colour(note["kind"]))
                painter.drawRoundedRect(QRectF(row.left() + names, row.center().y() - 4, length, 8), 3, 3)
