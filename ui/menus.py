"""The menus. Every action has a key."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from emendo.resources import mode_notes

if TYPE_CHECKING:
    from emendo.ui.window import Window

_Key = QKeySequence.StandardKey
_SYNTAXES = {"plain": "&Plain text", "markdown": "&Markdown", "latex": "&LaTeX"}


def _add(menu: QMenu, text: str, run: Callable[[], object], keys: QKeySequence.StandardKey | str) -> QAction:
    action = menu.addAction(text)
    action.setShortcuts(QKeySequence.listFromString(keys) if isinstance(keys, str) else QKeySequence.keyBindings(keys))
    action.triggered.connect(lambda: run())
    return action


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window, bar = window, window.menuBar()
        self._editing: list[QAction] = []  # these act on the editor, so they are off while it is hidden
        self._syntaxes: dict[str, QAction] = {}
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._view(bar.addMenu("&View"))
        self._suggestions(bar.addMenu("&Suggestions"))
        self._rewrites(bar.addMenu("&Rewrite"))
        window.preferences.changed.connect(lambda names: self._list_recent() if "recent" in names else None)
        window.editor.reinterpreted.connect(self._enable)
        window.pages.currentChanged.connect(lambda _: self._enable())
        self._list_recent()
        self._enable()

    def _file(self, menu: QMenu) -> None:
        window, files = self._window, self._window.files
        _add(menu, "&New", files.new, _Key.New)
        _add(menu, "&Open…", files.choose_and_open, _Key.Open)
        self.recent = menu.addMenu("Open &recent")
        _add(menu, "Review the &clipboard", window.review_clipboard, "Ctrl+Shift+V")
        _add(menu, "Compare &with…", window.compare, "Ctrl+Shift+D")
        menu.addSeparator()
        _add(menu, "&Save", files.save, _Key.Save)
        _add(menu, "Save &as…", files.save_as, "Ctrl+Shift+S")
        self._track = _add(menu, "Save with &tracked changes…", partial(files.save_as, tracking=True), "Ctrl+Shift+T")
        menu.addSeparator()
        _add(menu, "S&ettings…", window.settings_dialog.open, "Ctrl+,").setMenuRole(QAction.MenuRole.PreferencesRole)
        _add(menu, "&Quit", window.close, "Ctrl+Q")

    def _list_recent(self) -> None:
        for action in self.recent.actions():
            self.recent.removeAction(action)
            action.deleteLater()  # not at once: it may be the one being run
        paths = [Path(name) for name in self._window.preferences.settings.recent[:9]]
        for number, path in enumerate(paths, 1):
            text = f"{path.name} — {path.parent.name}".replace("&", "&&")
            _add(self.recent, text, partial(self._window.files.switch_to, path), f"Ctrl+{number}")
        self.recent.addSeparator()
        _add(self.recent, "&Clear this list", partial(self._window.preferences.change, recent=()), "Ctrl+Shift+Del")
        self.recent.setEnabled(bool(paths))

    def _edit(self, menu: QMenu) -> None:
        editor, finder = self._window.editor, self._window.finder
        _add(menu, "&Undo", editor.undo, _Key.Undo)
        _add(menu, "&Redo", editor.redo, _Key.Redo)
        menu.addSeparator()
        _add(menu, "Cu&t", editor.cut, _Key.Cut)
        _add(menu, "&Copy", editor.copy, _Key.Copy)
        _add(menu, "&Paste", editor.paste, _Key.Paste)
        _add(menu, "Select &all", editor.selectAll, _Key.SelectAll)
        menu.addSeparator()
        _add(menu, "&Find…", partial(finder.open, replacing=False), _Key.Find)
        _add(menu, "Find &next", partial(finder.step, 1), "F3; Ctrl+G")
        _add(menu, "Find pre&vious", partial(finder.step, -1), "Shift+F3; Ctrl+Shift+G")
        _add(menu, "R&eplace…", partial(finder.open, replacing=True), "Ctrl+H; Ctrl+Shift+F")
        self._editing += menu.actions()

    def _view(self, menu: QMenu) -> None:
        window = self._window
        _add(menu, "&Before and after", window.toggle_overview, "Ctrl+E")
        self._copy = _add(menu, "&Copy the result", window.copy_result, "Ctrl+Shift+C")
        _add(menu, "Close the car&d, bar or view", window.escape, "Esc")
        _add(menu, "&Next part of the window", window.focus_next_part, "F6")
        menu.addSeparator()
        _add(menu, "Zoom &in", partial(window.zoom, 1), "Ctrl++; Ctrl+=")
        _add(menu, "Zoom &out", partial(window.zoom, -1), "Ctrl+-")
        _add(menu, "&Actual size", partial(window.preferences.change, zoom=0), "Ctrl+0")
        menu.addSeparator()
        group = QActionGroup(menu)
        for number, (syntax, text) in enumerate(_SYNTAXES.items(), 5):
            action = _add(menu, text, partial(window.editor.set_syntax, syntax), f"Ctrl+Shift+F{number}")
            action.setCheckable(True)
            self._syntaxes[syntax] = group.addAction(action)

    def _suggestions(self, menu: QMenu) -> None:
        review = self._window.review
        _add(menu, "&Next", partial(review.step, 1), "F8")
        _add(menu, "&Previous", partial(review.step, -1), "Shift+F8")
        _add(menu, "&Accept", partial(review.decide, True), "Ctrl+Return; Ctrl+Enter")
        _add(menu, "&Reject", partial(review.decide, False), "Ctrl+R")
        _add(menu, "Add to &dictionary", review.learn, "Ctrl+D")
        menu.addSeparator()
        _add(menu, "&Correct all", review.correct_all, "Ctrl+Shift+Return; Ctrl+Shift+Enter")
        self._editing += menu.actions()
        for key, accept in (("Return", True), ("Enter", True), ("Del", False), ("Backspace", False)):
            shortcut = QShortcut(QKeySequence(key), self._window.panel.list)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(partial(review.decide, accept))

    def _rewrites(self, menu: QMenu) -> None:
        for mode, note in mode_notes().items():
            _add(menu, note["title"], partial(self._window.rewriting.start, mode), note["key"])
        self._editing += menu.actions()

    def _enable(self) -> None:
        syntax, reviewing = self._window.editor.syntax, self._window.reviewing
        for action in self._editing:
            action.setEnabled(not reviewing)
        self._copy.setEnabled(reviewing and self._window.view is not self._window.comparison)
        self._track.setEnabled(syntax == "docx")
        for name, action in self._syntaxes.items():
            action.setChecked(name == syntax)
            action.setEnabled(syntax != "docx")
