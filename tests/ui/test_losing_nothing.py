import hashlib
import json
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QMessageBox

from emendo import Document, data_folder

TYPIST = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from emendo import Settings
from emendo.ui import engine, window

engine.Engine.load = lambda self: None
app = QApplication([])
shown = window.Window(Settings())
if sys.argv[1:]:
    shown.files.open(Path(sys.argv[1]))
shown.editor.insertPlainText("Not saved \\U0001f642")
steady = QTimer(interval=50, timeout=lambda: shown.editor.insertPlainText("."))
steady.start()
app.exec()
"""


def drafts():
    return list((data_folder() / "recovery").glob("*/*.json"))


def leave_draft(data):
    folder = data_folder() / "recovery" / "old"
    folder.mkdir(parents=True)
    (folder / "draft.json").write_bytes(data)


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "Álvaro.txt"
    path.write_bytes(b"caf\xe9\r\n")
    return path


@pytest.mark.parametrize("titled", [False, True])
def test_work_is_offered_back_after_a_real_kill(window, open_window, qtbot, path, titled):
    with subprocess.Popen([sys.executable, "-c", TYPIST, *[str(path)] * titled]) as process:
        try:
            qtbot.waitUntil(lambda: bool(drafts()), timeout=60_000)  # though the typing never pauses
            assert not open_window().recovery.banner.isVisible()  # a living window's draft is not on offer
        finally:
            process.kill()
    later = open_window()
    later.recovery.banner.buttons["Restore"].click()
    assert later.editor.text().replace(".", "") == "Not saved 🙂" + "café\n" * titled
    assert (later.files.path, later.isWindowModified(), len(drafts())) == (path if titled else None, True, 1)
    later.close()
    assert drafts() == []


def test_a_save_removes_the_copy(window, qtbot, path):
    window.files.open(path)
    window.editor.insertPlainText("A ")
    qtbot.waitUntil(lambda: bool(drafts()), timeout=20_000)
    window.files.save()
    qtbot.waitUntil(lambda: not drafts())


def test_version_1_opens_and_does_not_overwrite_a_newer_file_unasked(window, open_window, path, dialogs):
    stored = {
        "version": 1,
        "text": "Mine",
        "path": str(path),
        "syntax": "plain",
        "digest": hashlib.sha256().hexdigest(),
    }
    leave_draft(json.dumps(stored).encode())
    open_window().recovery.banner.buttons["Later"].click()
    later = open_window()
    later.recovery.banner.buttons["Restore"].click()
    dialogs.answers.append(QMessageBox.StandardButton.Cancel)
    assert (later.editor.text(), later.files.save(), path.read_bytes()) == ("Mine", False, b"caf\xe9\r\n")


def test_a_damaged_copy_is_set_aside(window, open_window):
    leave_draft(b'{"version": 1, "text": "Half')
    assert "old.damaged" in open_window().notice.label.text()
    assert [draft.read_bytes()[-4:] for draft in drafts()] == [b"Half"]


def test_an_unedited_file_is_reloaded_and_an_edited_one_warned_about(window, qtbot, path):
    window.files.open(path)
    for text in ("One.", "Two."):
        Document(text).write(path)
        qtbot.waitUntil(lambda text=text: window.editor.text() == text)
    window.editor.insertPlainText("Mine. ")
    path.write_bytes(b"Three.")
    banner = window.watching.banner
    qtbot.waitUntil(banner.isVisible)
    assert window.editor.text() == "Mine. Two."
    banner.buttons["Reload, and lose my changes"].click()
    assert (window.editor.text(), window.isWindowModified(), banner.isVisible()) == ("Three.", False, False)


def test_a_deleted_file_counts_as_unsaved(window, qtbot, path):
    window.files.open(path)
    path.unlink()
    qtbot.waitUntil(window.isWindowModified)
    assert (window.files.save(), path.read_bytes()) == (True, b"caf\xe9\r\n")


def test_a_model_that_fails_while_checking_does_not_stop_editing(window, checker, monkeypatch, qtbot):
    def fail(*_, **__):
        raise RuntimeError("<b>out of memory</b>")

    monkeypatch.setattr(checker, "check", fail)
    qtbot.keyClicks(window.editor, "One. ")
    qtbot.waitUntil(lambda: "<b>out of memory</b>" in window.engine.setup_banner.label.text())
    qtbot.keyClicks(window.editor, "Two.")
    assert window.editor.text() == "One. Two."
