"""The main window: its layout and menus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QCloseEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QMainWindow, QMenu, QSplitter, QVBoxLayout, QWidget

from emendo import Settings
from emendo.ui.card import Card
from emendo.ui.editor import Editor
from emendo.ui.engine import Engine
from emendo.ui.files import Files
from emendo.ui.panel import Panel
from emendo.ui.review import Review

_Key = QKeySequence.StandardKey
_DEVICES = {"auto": "&Automatic", "cpu": "&CPU", "cuda": "&GPU (CUDA)"}


def _add(menu: QMenu, text: str, run: Callable[[], object], keys: QKeySequence.StandardKey | str = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcuts(QKeySequence.listFromString(keys) if isinstance(keys, str) else QKeySequence.keyBindings(keys))
    action.triggered.connect(lambda: run())
    return action


class Window(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.editor = Editor()
        self.panel = Panel(self.editor.marks)
        self.engine = Engine(self.editor, settings)
        self.files = Files(self, self.editor)
        page = self._lay_out()
        self.card = Card(page)
        self.review = Review(self.editor, self.panel, self.card)
        self._add_file_and_edit_menus()
        self._add_suggestions_menu()
        self._add_settings_menu()
        self.resize(1120, 720)
        self.editor.setFocus()
        self.engine.load()

    def _lay_out(self) -> QWidget:
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(self.editor)
        splitter.addWidget(self.panel)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([810, 310])
        page = QWidget()
        layout = QVBoxLayout(page)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.engine.setup_banner)
        layout.addWidget(splitter, 1)
        layout.addWidget(self.engine.check_banner)  # below, so that the text does not jump
        self.setCentralWidget(page)
        self.statusBar().setContentsMargins(10, 0, 4, 0)
        self.statusBar().addWidget(self.engine.activity, 1)
        self.statusBar().addPermanentWidget(self.engine.model)
        self.engine.model.setMinimumWidth(1)  # a long reason must not widen the window
        return page

    def _add_file_and_edit_menus(self) -> None:
        menu = self.menuBar().addMenu("&File")
        _add(menu, "&New", self.files.new, _Key.New)
        _add(menu, "&Open…", self.files.choose_and_open, _Key.Open)
        _add(menu, "&Save", self.files.save, _Key.Save)
        _add(menu, "Save &as…", self.files.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        _add(menu, "&Quit", self.close, "Ctrl+Q")
        menu, editor = self.menuBar().addMenu("&Edit"), self.editor
        _add(menu, "&Undo", editor.undo, _Key.Undo)
        _add(menu, "&Redo", editor.redo, _Key.Redo)
        menu.addSeparator()
        _add(menu, "Cu&t", editor.cut, _Key.Cut)
        _add(menu, "&Copy", editor.copy, _Key.Copy)
        _add(menu, "&Paste", editor.paste, _Key.Paste)
        _add(menu, "Select &all", editor.selectAll, _Key.SelectAll)

    def _add_suggestions_menu(self) -> None:
        menu, review = self.menuBar().addMenu("&Suggestions"), self.review
        _add(menu, "&Next", partial(review.step, 1), "F8")
        _add(menu, "&Previous", partial(review.step, -1), "Shift+F8")
        _add(menu, "&Accept", partial(review.decide, True), "Ctrl+Return; Ctrl+Enter")
        _add(menu, "&Reject", partial(review.decide, False), "Ctrl+R")
        _add(menu, "Close the car&d", review.dismiss, "Esc")
        menu.addSeparator()
        _add(menu, "&Correct all", review.correct_all, "Ctrl+Shift+Return; Ctrl+Shift+Enter")
        for key, accept in (("Return", True), ("Enter", True), ("Del", False), ("Backspace", False)):
            shortcut = QShortcut(QKeySequence(key), self.panel.list)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(partial(review.decide, accept))

    def _add_settings_menu(self) -> None:
        menu, engine = self.menuBar().addMenu("Se&ttings"), self.engine
        self.light = _add(
            menu, "&Light mode (smaller, faster model)", lambda: engine.change(light=self.light.isChecked())
        )
        self.light.setCheckable(True)
        self.light.setChecked(engine.settings.light)
        devices, group = menu.addMenu("&Device"), QActionGroup(self)
        for device, name in _DEVICES.items():
            action = group.addAction(_add(devices, name, partial(engine.change, device=device)))
            action.setCheckable(True)
            action.setChecked(device == engine.settings.device)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.review.dismiss()
        super().resizeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.files.may_discard():
            self.hide()
            self.engine.stop()
        else:
            event.ignore()
