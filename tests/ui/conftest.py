from dataclasses import replace

import pytest
from PySide6.QtWidgets import QMessageBox

from emendo import Settings
from emendo.ui import loader, theme, widgets
from emendo.ui.window import Window

PATIENCE = 120_000


@pytest.fixture(scope="session", autouse=True)
def _themed(qapp):
    theme.follow_system(qapp)


@pytest.fixture
def dialogs(monkeypatch):
    """Records each question, and gives the next of `answers`, or else Discard."""

    class Dialogs:
        def __init__(self):
            self.asked, self.answers = [], []

        def ask(self, parent, text, buttons=None):
            self.asked.append(text)
            return self.answers.pop(0) if self.answers else QMessageBox.StandardButton.Discard

    dialogs = Dialogs()
    monkeypatch.setattr(widgets, "ask", dialogs.ask)
    return dialogs


@pytest.fixture
def open_window(qtbot, dialogs):
    windows = []

    def open_window():
        window = Window(replace(Settings.load(), device="cpu"))
        windows.append(window)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    yield open_window
    dialogs.answers.clear()
    for window in windows:
        window.close()
        window.deleteLater()


@pytest.fixture
def settle(qtbot):
    """Wait until the window's marks are those of its text, and give each one's words."""

    def settle(window):
        qtbot.waitUntil(lambda: window.engine.checking.settled, timeout=PATIENCE)
        return [mark.original for mark in window.editor.marks.shown]

    return settle


@pytest.fixture
def window(open_window, settle, monkeypatch, checker, light_checker):
    """The real window, with the real models that are already loaded."""
    monkeypatch.setattr(loader, "Checker", lambda light, **_: light_checker if light else checker)
    window = open_window()
    settle(window)
    return window
