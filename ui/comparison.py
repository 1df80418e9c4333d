"""Compare with another draft: what moved, what was reworded, what is new and what is gone."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from textwrap import shorten

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTreeWidgetItem

from emendo import Change, Document, compare_drafts
from emendo.ui import theme
from emendo.ui.editor import Editor
from emendo.ui.errand import Errand, Report
from emendo.ui.ledger import Span
from emendo.ui.line_endings import for_editing
from emendo.ui.positions import Positions
from emendo.ui.sides import Side, SideBySide

_CHANGE = Qt.ItemDataRole.UserRole
_Line = QTextCharFormat.UnderlineStyle
_LOOKS = {
    "moved": ("grammar", _Line.DotLine),
    "reworded": ("punctuation", _Line.DashUnderline),
    "new": ("accent", _Line.SingleUnderline),
    "removed": ("spelling", _Line.NoUnderline),
}


class _Draft(Side):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._text, self._positions = "", Positions("")

    def _selecting(self, span: Span) -> QTextCursor:
        cursor, last = QTextCursor(self.document()), self.document().characterCount() - 1
        start, end = self._positions.span(*span)
        cursor.setPosition(min(end, last))
        cursor.setPosition(min(start, last), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def fill(self, text: str, spans: Iterable[tuple[str, Span | None]]) -> None:
        self._text, self._positions = text, Positions(text)
        self.clear()
        whole = QTextCursor(self.document())
        whole.beginEditBlock()
        whole.insertText(text, QTextCharFormat())
        for kind, span in spans:
            if span:
                look = QTextCharFormat()
                look.setBackground(theme.colour(_LOOKS[kind][0], 45))
                look.setUnderlineStyle(_LOOKS[kind][1])
                look.setFontStrikeOut(kind == "removed")
                self._selecting(span).setCharFormat(look)
        whole.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def words(self, span: Span | None) -> str:
        return shorten(self._text[span[0] : span[1]][:200], 70, placeholder="…") if span else ""

    def go_to(self, span: Span | None) -> None:
        self.setTextCursor(self._selecting(span or (self.textCursor().position(),) * 2))
        if span:
            self.centerCursor()


class Comparison(SideBySide):
    offered = Signal()
    withdrawn = Signal()  # the text is no longer the one that was compared

    def __init__(self, editor: Editor, errand: Errand) -> None:
        old, new = _Draft("The other draft"), _Draft("This text")
        super().__init__(editor, (old, new))
        self.old, self.new = old, new
        self._editor, self._errand = editor, errand
        self.tree.currentItemChanged.connect(self._visit)
        editor.edited.connect(self._withdraw)
        editor.reinterpreted.connect(self._withdraw)

    def start(self, path: Path) -> None:
        def work(report: Report) -> tuple[str, list[Change]]:
            other = Document.read(path)
            other = replace(other, text=for_editing(other.text))
            return other.text, compare_drafts(other, document, progress=report)

        document = self._editor.snapshot()
        self._errand.run("Comparing", work, partial(self._offer, path.name, document.text))

    def _offer(self, name: str, text: str, result: tuple[str, list[Change]]) -> None:
        other, changes = result
        if not changes:
            self._errand.tell(f"The prose of {name} is the same as this text’s.")
            return
        self.old.caption.setText(name)
        self.old.fill(other, ((change.kind, change.old) for change in changes))
        self.new.fill(text, ((change.kind, change.new) for change in changes))
        self.summary.setText(f"{len(changes):,} change{'s' * (len(changes) != 1)}")
        self.tree.clear()
        for kind, (colour, _) in _LOOKS.items():
            if alike := [change for change in changes if change.kind == kind]:
                group = QTreeWidgetItem(self.tree, [f"{kind.capitalize()} ({len(alike):,})"])
                group.setForeground(0, theme.colour(colour))
                for change in alike:
                    was, now = self.old.words(change.old), self.new.words(change.new)
                    item = QTreeWidgetItem(group, [f"{was} → {now}" if kind == "reworded" else now or was])
                    item.setData(0, _CHANGE, change)
        self.tree.expandAll()
        self.offered.emit()

    def _visit(self, item: QTreeWidgetItem | None) -> None:
        if item and (change := item.data(0, _CHANGE)):
            self.old.go_to(change.old)
            self.new.go_to(change.new)

    def _withdraw(self) -> None:
        if self.isVisible():
            self.withdrawn.emit()
