from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from emendo import Document

KEY = Qt.Key.Key_D, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
TEXT = "🙂 Hello.\n\nShe purchased a small house."


def test_a_change_is_shown_in_both_drafts(window, qtbot, tmp_path, monkeypatch):
    other = tmp_path / "first.txt"
    other.write_bytes("🙂 Hello.\r\n\r\nShe bought a small house.".encode())
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(other), ""))
    window.files.show(Document(TEXT))
    with qtbot.waitSignal(window.comparison.offered, timeout=120_000):
        qtbot.keyClick(window.editor, *KEY)
    view = window.view
    view.tree.setCurrentItem(view.tree.topLevelItem(0).child(0))
    assert view.tree.currentItem().text(0) == "bought → purchased"
    assert [side.textCursor().selectedText() for side in (view.old, view.new)] == ["bought", "purchased"]
    window.escape()
    assert (window.reviewing, window.editor.text(), window.isWindowModified()) == (False, TEXT, False)


def test_the_same_text_and_a_missing_file_are_said(window, qtbot, tmp_path):
    other, said = tmp_path / "first.txt", window.errand.banner.label.text
    window.files.show(Document(TEXT))
    window.comparison.start(other)
    qtbot.waitUntil(lambda: said().startswith("Comparing failed") and "first.txt" in said())
    other.write_bytes(TEXT.encode())
    window.comparison.start(other)
    qtbot.waitUntil(lambda: "is the same" in said())
    assert not window.reviewing
