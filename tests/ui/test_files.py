import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtWidgets import QFileDialog, QMessageBox

from emendo.ui.line_endings import for_editing, for_saving

Button = QMessageBox.StandardButton
AWKWARD = st.text("ab \t\r\n\u00a0\u200b\u2028\u2029\ufdd0\ufeff\ufffc\ufffe\x0c\x85\u0301🙂", max_size=20)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Álvaro.txt"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=AWKWARD)
def test_open_then_save_changes_no_byte(window, path, text):
    data = text.encode("utf-8-sig")
    path.write_bytes(data)
    window.files.open(path)
    assert window.editor.mirror.text() == for_editing(text)
    assert window.files.save()
    assert path.read_bytes() == data


@given(AWKWARD, AWKWARD.map(for_editing))
def test_any_edit_is_saved_as_it_was_seen(original, edited):
    assert for_editing(for_saving(edited, original)) == edited


def test_lines_keep_their_endings_through_an_edit():
    assert for_saving("new\na\nB\nc\nd", "a\r\nb\nc\r\nd") == "new\r\na\r\nB\nc\r\nd"


def test_a_fix_changes_only_its_own_bytes(window, settle, path):
    data = "Café.\r\n\r\nIt was\u00a0beautifull.\n".encode("cp1252")
    path.write_bytes(data)
    window.files.open(path)
    settle(window)
    window.review.correct_all()
    assert window.isWindowModified()
    window.files.save()
    assert (path.read_bytes(), window.isWindowModified()) == (data.replace(b"full", b"ful"), False)


def test_unsaved_work_is_asked_about(window, dialogs, path, monkeypatch):
    window.editor.insertPlainText("Draft")
    dialogs.answers += [Button.Cancel, Button.Cancel, Button.Save, Button.Save]
    window.files.new()
    assert not window.close()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: ("", ""))
    assert not window.close()
    assert window.editor.text() == "Draft"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    window.files.new()
    assert (path.read_bytes(), window.editor.text(), window.files.path) == (b"Draft", "", None)


def test_a_failed_save_keeps_the_text_and_the_window(window, dialogs, path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path / "gone" / "a.txt"), ""))
    window.editor.insertPlainText("Draft")
    dialogs.answers.append(Button.Save)
    assert not window.close()
    assert "could not write" in dialogs.asked[-1]
    assert (window.editor.text(), window.isWindowModified()) == ("Draft", True)


def test_a_character_that_the_encoding_lacks(window, dialogs, path):
    path.write_bytes(b"caf\xe9")
    window.files.open(path)
    window.editor.insertPlainText("🙂")
    dialogs.answers += [Button.Cancel, Button.Yes]
    assert (window.files.save(), path.read_bytes()) == (False, b"caf\xe9")
    assert (window.files.save(), path.read_bytes()) == (True, "🙂café".encode())


def test_another_programs_change_is_not_overwritten_unasked(window, dialogs, path):
    path.write_bytes(b"Mine")
    window.files.open(path)
    path.write_bytes(b"Theirs")
    dialogs.answers.append(Button.Cancel)
    assert (window.files.save(), path.read_bytes()) == (False, b"Theirs")


def test_a_binary_file_leaves_the_text_as_it_was(window, dialogs, path):
    window.editor.insertPlainText("Draft")
    path.write_bytes(b"\0\1")
    window.files.open(path)
    assert (window.editor.text(), window.files.path) == ("Draft", None)
    assert "binary" in dialogs.asked[0]
