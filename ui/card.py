"""The card that explains a suggestion. It is a widget of its own, since a tooltip cannot be clicked."""

from functools import partial

from PySide6.QtCore import QPointF, QRect, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QGraphicsDropShadowEffect, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from emendo.ui import theme, widgets
from emendo.ui.marks import Mark

_WIDTH, _MARGIN = 340, 6


def fix_name(mark: Mark, replacement: str) -> str:
    new, old = " ".join(replacement.split()), " ".join(mark.original.split())
    if not new:
        return f"Remove “{old}”"
    return f"Add “{new}”" if not old else new if any(map(str.isalpha, new)) else f"Write “{new}”"


class Card(QFrame):
    accepted = Signal(object, str)
    rejected = Signal(object)
    learned = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("card")
        self.setAccessibleName("Suggestion")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setGraphicsEffect(
            QGraphicsDropShadowEffect(self, blurRadius=22, offset=QPointF(0, 4), color=QColor(0, 0, 0, 60))
        )
        self.mark: Mark | None = None
        self.buttons: list[QPushButton] = []  # the fixes, Add to dictionary if it applies, and Reject
        self.title, self.tag = widgets.label(name="heading"), widgets.label()
        self.message = widgets.label(wrap=True)
        top, self._row = QHBoxLayout(), QHBoxLayout()
        top.addWidget(self.title, 1)
        top.addWidget(self.tag)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 12, 14, 14)
        layout.setSpacing(10)
        layout.addLayout(top)
        layout.addWidget(self.message)
        layout.addLayout(self._row)
        self.hide()

    def _fill(self, mark: Mark) -> None:
        self.title.setText(mark.title)
        self.tag.setText(mark.suggestion.tag)
        ink, wash = theme.colour(mark.kind).name(), theme.colour(mark.kind, 30).name(QColor.NameFormat.HexArgb)
        self.tag.setStyleSheet(
            f"color: {ink}; background: {wash}; border-radius: 4px; padding: 1px 6px; font-weight: 600"
        )
        self.message.setText(mark.suggestion.message)
        widgets.empty(self._row)
        self.buttons = [
            widgets.button(fix_name(mark, new), partial(self.accepted.emit, mark, new), primary=i == 0)
            for i, new in enumerate(mark.suggestion.replacements)
        ]
        if mark.is_unknown_word:
            self.buttons.append(widgets.button("Add to dictionary", self.learned.emit))
        self.buttons.append(widgets.button("Reject", partial(self.rejected.emit, mark)))
        for button in self.buttons:
            self._row.addWidget(button)
            button.show()
        self._row.insertStretch(len(mark.suggestion.replacements))

    def open(self, mark: Mark, beside: QRect) -> None:
        """Show the card under `beside`, or over it where there is no room."""
        self.mark = mark
        self._fill(mark)
        self.show()
        width = max(_WIDTH, self.minimumSizeHint().width())
        self.resize(width, self.heightForWidth(width))
        parent = self.parentWidget()
        assert parent
        below = beside.bottom() + 2
        y = below if below + self.height() + _MARGIN <= parent.height() else beside.top() - self.height() - 2
        self.move(max(min(beside.left() - 14, parent.width() - width - _MARGIN), _MARGIN), max(y, 0))
        self.raise_()

    def dismiss(self) -> None:
        self.mark = None
        self.hide()
