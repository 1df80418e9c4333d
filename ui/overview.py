"""The review view: the whole text before and after, with a tick for each change and for each type."""

import time
from collections import defaultdict
from collections.abc import Iterator

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QApplication, QTreeWidgetItem

from emendo.ui import theme, widgets
from emendo.ui.editor import Editor
from emendo.ui.files import Files
from emendo.ui.marks import Mark, Marks
from emendo.ui.positions import units
from emendo.ui.sides import Side, SideBySide

_MARK = Qt.ItemDataRole.UserRole
_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


def _describe(mark: Mark) -> str:
    old, new = (" ".join(text.split()) for text in (mark.original, mark.suggestion.replacements[0]))
    return f"{old} → {new}" if old and new else f"{mark.before} + {new}" if new else f"{mark.before} − {old}"


class _Side(Side):
    def __init__(self, name: str, struck: bool) -> None:
        super().__init__(name)
        self._struck = struck
        self._places: dict[Mark, tuple[int, int]] = {}

    def fill(self, parts: Iterator[tuple[str, Mark | None, bool]]) -> None:
        changed = QTextCharFormat()
        changed.setBackground(theme.colour("spelling" if self._struck else "accent", 45))
        changed.setFontStrikeOut(self._struck)
        changed.setFontUnderline(not self._struck)
        scrolled, plain, position = self.verticalScrollBar().value(), QTextCharFormat(), 0
        self.clear()
        self._places.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for text, mark, accepted in parts:
            cursor.insertText(text, changed if accepted else plain)
            if mark:
                self._places[mark] = position, position + units(text)
            position += units(text)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.verticalScrollBar().setValue(scrolled)

    def go_to(self, mark: Mark) -> None:
        """Select the change; where it is empty on this side, the word beside it."""
        cursor = self.textCursor()
        start, end = (min(at, self.document().characterCount() - 1) for at in self._places.get(mark, (0, 0)))
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        if start == end:
            cursor.select(QTextCursor.SelectionType.WordUnderCursor)
        self.setTextCursor(cursor)
        self.centerCursor()


class Overview(SideBySide):
    def __init__(self, editor: Editor, files: Files, marks: Marks) -> None:
        self.before, self.after = _Side("Before", struck=True), _Side("After", struck=False)
        self.reason = widgets.label(name="faint", wrap=True)
        self.copy_button = widgets.button("Copy the result", self.copy, primary=True)
        self.apply_button = widgets.button("Apply to the text", self.apply)
        super().__init__(editor, (self.before, self.after), self.reason, self.copy_button, self.apply_button)
        self._editor, self._files, self._marks = editor, files, marks
        self._ticked: dict[Mark, bool] = {}
        self._types: dict[str, bool] = {}  # a tick for a whole type holds for what is found later too
        self._relist = QTimer(self, singleShot=True, interval=400)
        self._redraw = QTimer(self, singleShot=True, interval=0)
        self._relist.timeout.connect(self._list)
        self._redraw.timeout.connect(self._draw)
        marks.changed.connect(self._schedule)
        editor.mirror.edited.connect(self._schedule)
        self.tree.itemChanged.connect(self._tick)
        self.tree.currentItemChanged.connect(self._visit)
        for one, other in ((self.before, self.after), (self.after, self.before)):
            one.verticalScrollBar().valueChanged.connect(other.verticalScrollBar().setValue)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._list()

    def _schedule(self) -> None:
        if self.isVisible() and not self._relist.isActive():
            self._relist.start()

    def _is_ticked(self, mark: Mark) -> bool:
        by_type = mark.suggestion.automatic and self._types.get(mark.suggestion.tag, True)
        return self._ticked.get(mark, by_type)

    def _list(self) -> None:
        began, by_tag = time.monotonic(), defaultdict(list)
        for mark in self._marks.shown:
            by_tag[mark.suggestion.tag].append(mark)
        scrolled = self.tree.verticalScrollBar().value()
        self.tree.blockSignals(True)
        self.tree.clear()
        self.reason.clear()
        for marks in sorted(by_tag.values(), key=len, reverse=True):
            group = QTreeWidgetItem([f"{marks[0].title} ({len(marks)})"])
            for mark in marks:
                item = QTreeWidgetItem(group, [_describe(mark)])
                item.setData(0, _MARK, mark)
                item.setCheckState(0, _TICKS[self._ticked.setdefault(mark, self._is_ticked(mark))])
            group.setFlags(group.flags() | Qt.ItemFlag.ItemIsAutoTristate)
            group.setForeground(0, theme.colour(marks[0].kind))
            self.tree.addTopLevelItem(group)
        self.tree.expandAll()
        self.tree.blockSignals(False)
        self.tree.verticalScrollBar().setValue(scrolled)
        self._draw()
        self._relist.setInterval(max(400, int(10_000 * (time.monotonic() - began))))  # a tenth of the time at most

    def _tick(self, item: QTreeWidgetItem) -> None:
        ticked = item.checkState(0) != Qt.CheckState.Unchecked
        if mark := item.data(0, _MARK):
            self._ticked[mark] = ticked
        elif item.checkState(0) != Qt.CheckState.PartiallyChecked and (first := item.child(0)):
            self._types[first.data(0, _MARK).suggestion.tag] = ticked
        self._redraw.start()

    def _visit(self, item: QTreeWidgetItem | None) -> None:
        mark = item.data(0, _MARK) if item else None
        self.reason.setText(mark.suggestion.message if mark else "")
        if mark:
            self.before.go_to(mark)
            self.after.go_to(mark)

    def _parts(self, fixed: bool) -> Iterator[tuple[str, Mark | None, bool]]:
        done = 0
        for mark in self._marks.shown:
            ticked = self._is_ticked(mark)
            yield self._editor.mirror.text(done, mark.start), None, False
            yield mark.suggestion.replacements[0] if ticked and fixed else mark.original, mark, ticked
            done = mark.end
        yield self._editor.mirror.text(done), None, False

    def _draw(self) -> None:
        scrolled = self.before.verticalScrollBar().value()
        self.before.fill(self._parts(fixed=False))
        self.after.fill(self._parts(fixed=True))
        self.before.verticalScrollBar().setValue(scrolled)
        marks = self._marks.shown
        self.summary.setText(f"{sum(map(self._is_ticked, marks)):,} of {len(marks):,} changes accepted")

    def copy(self) -> None:
        text = "".join(text for text, _, _ in self._parts(fixed=True))
        QApplication.clipboard().setText(self._files.with_line_endings(text))
        self._draw()
        self.summary.setText(f"Copied, with {sum(map(self._is_ticked, self._marks.shown)):,} changes")

    def apply(self) -> None:
        marks = filter(self._is_ticked, self._marks.shown)
        self._editor.fix([(mark, mark.suggestion.replacements[0]) for mark in marks], self._marks)
        self.finished.emit()

    def begin(self) -> None:
        """Tick everything, and go to the first change in the text."""
        self.forget()
        self._list()
        first = self._marks.shown[0]
        group = self.tree.findItems(f"{first.title} (", Qt.MatchFlag.MatchStartsWith)[0]
        if item := group.child(0):
            self.tree.setCurrentItem(item)

    def forget(self) -> None:
        self._ticked.clear()
        self._types.clear()
