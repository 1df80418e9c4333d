"""Where a mark is on the screen, and how it is drawn. The text's own formatting is never touched."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QPlainTextEdit

from emendo.ui import theme
from emendo.ui.marks import Mark

_GAP_REACH = 6  # half the width, in pixels, of the mark for something missing
_REACH = 4.5  # of a wave, in pixels above and below its middle
_STRIP = 256  # pixels: waves are drawn ahead in multiples of this width
# So that kinds differ without their colours: the pen's width, the wave's length, dashes, and each line's height.
WAVES: dict[str, tuple[float, int, list[float], list[float]]] = {
    "spelling": (1.5, 6, [], [0]),
    "grammar": (1.15, 10, [], [-1.2, 1.3]),
    "punctuation": (2.0, 8, [1, 1], [0]),
    "wording": (1.6, 14, [5, 2.5], [0]),
}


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
    painter.setPen(Qt.PenStyle.NoPen)
    if current:
        painter.setBrush(theme.colour(mark.kind, 45))
        painter.drawRoundedRect(box.adjusted(-1, 0, 1, 0), 3, 3)
    base = box.bottom() - 2.5
    if mark.start == mark.end:  # a proofreader's caret
        x = box.center().x()
        painter.setBrush(theme.colour(mark.kind))
        painter.drawPolygon(QPolygonF([QPointF(x, base - 4.5), QPointF(x + 5, base + 2.5), QPointF(x - 5, base + 2.5)]))
        return
    wave(painter, mark.kind, box.left(), box.right(), base)


def wave(painter: QPainter, kind: str, left: float, right: float, base: float) -> None:
    """Copy the start of a ready strip: stroking a smooth curve for each mark would take most of a keystroke's time."""
    ratio = painter.device().devicePixelRatio()
    strip = _strip(kind, theme.colour(kind).rgba(), _STRIP * math.ceil((right - left) / _STRIP), ratio)
    corner = QPointF(left, base - _REACH)
    painter.drawImage(corner, strip, QRectF(0, 0, max(round((right - left) * ratio), 1), strip.height()))


@lru_cache(maxsize=32)
def _strip(kind: str, rgba: int, width: int, ratio: float) -> QImage:
    thickness, length, dashes, offsets = WAVES[kind]
    image = QImage(math.ceil(width * ratio), math.ceil(2 * _REACH * ratio), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    pen = QPen(QColor.fromRgba(rgba), thickness)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashes:
        pen.setDashPattern(dashes)
    curve = QPolygonF([QPointF(x, 1.3 * math.sin(x * math.tau / length)) for x in range(width + 1)])
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen)
        for offset in offsets:
            painter.drawPolyline(curve.translated(0, _REACH + offset))
    return image
