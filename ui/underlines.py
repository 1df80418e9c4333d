"""Where a mark is on the screen, and how it is drawn. The text's own formatting is never touched."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QPlainTextEdit

from emendo.ui import theme
from emendo.ui.marks import Mark

_GAP_REACH = 6  # half the width, in pixels, of the mark for something missing


def boxes(editor: QPlainTextEdit, mark: Mark) -> list[QRectF]:
    """The mark's box on each line that it covers, in the viewport."""
    found = []
    block = editor.document().findBlock(mark.start)
    while block.isValid() and block.position() <= mark.end:
        origin = editor.blockBoundingGeometry(block).translated(editor.contentOffset()).topLeft()
        start, end = max(mark.start - block.position(), 0), min(mark.end - block.position(), block.length() - 1)
        layout = block.layout()
        first, last = (layout.lineForTextPosition(position) for position in (start, max(start, end - 1)))
        for line in map(layout.lineAt, range(first.lineNumber(), last.lineNumber() + 1) if first.isValid() else ()):
            edges = max(start, line.textStart()), min(end, line.textStart() + line.textLength())
            left, right = sorted(line.cursorToX(edge)[0] for edge in edges)  # type: ignore[index]
            grow = max(_GAP_REACH - (right - left) / 2, 0)
            found.append(QRectF(left - grow, line.y(), right - left + 2 * grow, line.height()).translated(origin))
        block = block.next()
    return found


def draw(painter: QPainter, mark: Mark, box: QRectF, current: bool) -> None:
    colour = theme.colour(mark.kind)
    painter.setPen(Qt.PenStyle.NoPen)
    if current:
        painter.setBrush(theme.colour(mark.kind, 45))
        painter.drawRoundedRect(box.adjusted(-1, 0, 1, 0), 3, 3)
    base = box.bottom() - 2.5
    if mark.start == mark.end:  # a proofreader's caret
        x = box.center().x()
        painter.setBrush(colour)
        painter.drawPolygon(QPolygonF([QPointF(x, base - 4.5), QPointF(x + 5, base + 2.5), QPointF(x - 5, base + 2.5)]))
        return
    painter.setPen(QPen(colour, 1.5))
    xs = range(round(box.left()), round(box.right()) + 1)
    painter.drawPolyline(QPolygonF([QPointF(x, base + 1.3 * math.sin(x * math.tau / 7)) for x in xs]))
