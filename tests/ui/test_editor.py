from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from emendo import Suggestion
from emendo.ui.editor import Editor
from emendo.ui.marks import Mark
from emendo.ui.positions import Positions

EDITS = st.tuples(st.integers(0, 20), st.integers(0, 4), st.text("ab \n\u00a0", max_size=4))


@given(st.lists(EDITS | st.sampled_from(["undo", "redo"]), max_size=12))
def test_a_mark_stays_on_its_word_or_goes(steps):
    editor = Editor()
    editor.setPlainText("ab\nba WORD ab\nba")
    editor.marks.renew([], [Mark(6, 10, Suggestion(6, 10, "SPELL", ("word",), 1.0, ""), "WORD", "", "")])
    for step in steps:
        if isinstance(step, str):
            getattr(editor, step)()
        else:
            cursor, length = editor.textCursor(), len(editor.text())
            cursor.setPosition(min(step[0], length))
            cursor.setPosition(min(step[0] + step[1], length), QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(step[2])
        assert editor.mirror.text() == editor.text()
        assert [editor.text()[mark.start : mark.end] for mark in editor.marks.shown] in ([], ["WORD"])


def test_an_emoji_takes_two_positions():
    assert Positions("🙂a🙂b").span(1, 3) == (2, 5)


def test_copying_keeps_non_breaking_spaces():
    editor = Editor()
    editor.setPlainText("10\u00a0km\nnext")
    editor.selectAll()
    editor.copy()
    assert QApplication.clipboard().text() == "10\u00a0km\nnext"
    QApplication.clipboard().clear()


def test_shift_and_enter_is_an_ordinary_line_break(qtbot):
    editor = Editor()
    qtbot.keyClick(editor, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    assert editor.text() == "\n"
