"""A copy of the document's text that tells what really changed.

Qt reports more than was edited (a whole paragraph for a paste, or for an input method's unfinished text).
"""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor, QTextDocument

from emendo.ui.positions import utf16


def _shared_units(a: bytes, b: bytes) -> int:
    """How many UTF-16 units `a` and `b` share at their start."""
    low, high = 0, min(len(a), len(b)) // 2
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if a[: 2 * middle] == b[: 2 * middle] else (low, middle - 1)
    return low


def plain(raw: str) -> str:
    """Qt's raw text with line feeds. `toPlainText` would also turn non-breaking spaces into spaces."""
    return raw.replace("\u2029", "\n")


class Mirror(QObject):
    edited = Signal(int, int, int)  # position, units removed, units added

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._document = document
        self._data = bytearray()
        document.contentsChange.connect(self._follow)

    def text(self, start: int = 0, end: int | None = None) -> str:
        return self._data[2 * max(start, 0) : None if end is None else 2 * end].decode("utf-16-le", "surrogatepass")

    def _follow(self, position: int, _removed: int, added: int) -> None:
        length = self._document.characterCount() - 1
        position, end = min(position, length), min(position + added, length)
        cursor = QTextCursor(self._document)
        cursor.setPosition(position)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        new = utf16(plain(cursor.selectedText()))
        stop = len(self._data) - 2 * (length - end)
        if len(new) != 2 * (end - position) or stop < 2 * position:  # Qt's report does not add up
            position, stop, new = 0, len(self._data), utf16(plain(self._document.toRawText()))
        old = bytes(self._data[2 * position : stop])
        if old != new:
            self._data[2 * position : stop] = new
            head = _shared_units(old, new)
            same = head + _shared_units(old[2 * head :][::-1], new[2 * head :][::-1])
            self.edited.emit(position + head, len(old) // 2 - same, len(new) // 2 - same)
