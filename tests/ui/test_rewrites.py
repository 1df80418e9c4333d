import threading

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor

from emendo import Document, Rewriter

TEXT = "🙂 We saw 3 owls. We paid $5 for 12 eggs on 4 July. We left at 7:00."
KEY = Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


def select(editor, first, last):
    cursor = editor.document().find(first)
    cursor.setPosition(cursor.selectionStart())
    cursor.setPosition(editor.document().find(last).selectionEnd(), QTextCursor.MoveMode.KeepAnchor)
    editor.setTextCursor(cursor)


def test_the_selection_is_rewritten_edit_by_edit(window, qtbot):
    window.files.show(Document(TEXT))
    select(window.editor, "$5", "eggs")
    with qtbot.waitSignal(window.rewriting.offered):
        qtbot.keyClick(window.editor, *KEY)
    view = window.view
    assert view.after.toPlainText() == TEXT.replace("$5", "five dollars").replace("12", "twelve")
    assert "The currency is said after the amount" in view.reason.text()
    assert [side.textCursor().selectedText() for side in (view.before, view.after)] == ["$5", "five dollars"]
    assert window.editor.text() == TEXT
    view.tree.currentItem().setCheckState(0, Qt.CheckState.Unchecked)
    view.apply_button.click()
    assert (window.editor.text(), window.reviewing) == (TEXT.replace("12", "twelve"), False)
    window.editor.undo()
    assert window.editor.text() == TEXT


def test_it_says_when_there_is_nothing_to_rewrite(window, qtbot):
    window.files.show(Document("We saw owls."))
    window.rewriting.start("spoken")
    qtbot.waitUntil(lambda: window.errand.banner.label.text().startswith("Nothing to rewrite"))
    assert not window.reviewing


def test_another_text_closes_the_view(window, qtbot):
    window.files.show(Document(TEXT))
    with qtbot.waitSignal(window.rewriting.offered):
        window.rewriting.start("spoken")
    window.files.show(Document(TEXT.replace("owls", "bats")))
    assert (window.reviewing, window.rewriting.marks.shown) == (False, [])


def test_typing_drops_a_rewrite_under_way(window, qtbot):
    window.files.show(Document(TEXT))
    with qtbot.assertNotEmitted(window.rewriting.offered, wait=300):
        window.rewriting.start("spoken")
        for thread in threading.enumerate():
            if thread.name == "errand":
                thread.join()
        window.editor.insertPlainText("So ")
    assert window.errand.banner.isHidden()


def test_a_failure_is_named_and_editing_goes_on(window, qtbot, monkeypatch):
    def fail(*_, **__):
        raise MemoryError

    monkeypatch.setattr(Rewriter, "rewrite", fail)
    window.files.show(Document(TEXT))
    window.rewriting.start("spoken")
    qtbot.waitUntil(lambda: window.errand.banner.label.text() == "Rewriting failed: MemoryError.")
    assert window.editor.text() == TEXT


def test_a_learned_mode_takes_the_sentences_that_the_selection_touches(window, qtbot):
    window.files.show(Document("We don't know. They can't come and they won't call."))
    select(window.editor, "can't", "come")
    with qtbot.waitSignal(window.rewriting.offered, timeout=60_000):
        window.rewriting.start("formal")
    window.view.apply_button.click()
    assert window.editor.text().startswith("We don't know. They cannot ")
    assert "will not" in window.editor.text()
