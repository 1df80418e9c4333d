"""What makes the editor fit for daily use, in the real window."""

import zipfile

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent, QImage, QPainter, QTextCursor
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QApplication, QComboBox, QFileDialog, QLineEdit

from emendo import Document, Memory, Settings
from emendo.ui import underlines

Key, CONTROL, LEFT = Qt.Key, Qt.KeyboardModifier.ControlModifier, Qt.MouseButton.LeftButton
MIXED = "It was beautifull. It was a suprise. She have a garden."


def test_a_rejection_outlasts_the_window_and_can_be_undone(window, open_window, settle):
    window.files.show(Document(MIXED))
    settle(window)
    window.editor.marks.reject(window.editor.marks.shown[0])
    window.close()
    later = open_window()
    later.files.show(Document("A new start.\n\n" + MIXED))
    assert settle(later) == ["suprise", "have"]
    dialog = later.settings_dialog
    dialog.open()
    assert "SPELL    Write “beautiful”" in dialog.rejections.item(0).text()
    dialog.rejections.selectAll()
    dialog.rejections.remove_selected()
    assert (settle(later), Memory.load().rejections) == (["beautifull", "suprise", "have"], {})


def test_the_dictionary_and_the_switches(window, settle, qtbot):
    window.files.show(Document(MIXED))
    settle(window)
    window.review.step(1)
    qtbot.mouseClick(next(x for x in window.card.buttons if x.text() == "Add to dictionary"), LEFT)
    assert (settle(window), Memory.load().words) == (["suprise", "have"], {"beautifull"})
    dialog = window.settings_dialog
    dialog.open()
    dialog.tags["VERB:SVA"].click()
    dialog.words.selectAll()
    dialog.words.remove_selected()
    assert (settle(window), Settings.load().disabled) == (["beautifull", "suprise"], ("VERB:SVA",))


def test_two_windows_keep_each_others_settings(window, open_window):
    other = open_window()
    window.preferences.switch("DET", False)
    window.preferences.change(dialect="british")
    other.preferences.switch("PREP", False)
    other.zoom(1)
    assert Settings.load() == Settings(disabled=("DET", "PREP"), dialect="british", zoom=1)


def test_a_mix_is_left_by_correct_all_and_goes_when_the_other_spelling_does(window, settle):
    window.files.show(Document("I like the colour.\n\nYou like the color."))
    assert settle(window) == ["color"]
    window.review.correct_all()
    assert not window.isWindowModified()
    window.editor.document().find("colour").insertText("shape")
    assert settle(window) == []


def test_marks_follow_what_is_prose(window, settle):
    window.files.show(Document("\nIt was beautifull.", syntax="markdown"))
    assert settle(window) == ["beautifull"]
    QTextCursor(window.editor.document()).insertText("```")
    assert settle(window) == []
    window.editor.set_syntax("plain")
    assert settle(window) == ["beautifull"]


def test_a_footnote_keeps_its_marks_when_its_sentence_is_edited(window, settle):
    window.files.show(Document("We like it\\footnote{It was beautifull.} a lot.", syntax="latex"))
    settle(window)
    window.editor.document().find("like").insertText("love")
    assert settle(window) == ["beautifull"]


def test_a_text_past_a_limit_can_still_be_edited(window, settle):
    window.files.show(Document("{" * 200, syntax="latex"))
    settle(window)
    assert "nested deeper" in window.engine.check_banner.label.text()
    window.editor.rewrite("It was beautifull.")
    assert (settle(window), window.engine.check_banner.isVisible()) == (["beautifull"], False)


def test_a_docx_is_reviewed_and_saved_either_way(window, settle, qtbot, make_docx, tmp_path, monkeypatch, dialogs):
    path, tracked = tmp_path / "a.docx", tmp_path / "b.docx"
    path.write_bytes(make_docx("<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>It was beautifull.</w:t></w:r></w:p>"))
    window.files.open(path)
    QApplication.clipboard().setText("pasted")
    qtbot.keyClicks(window.editor, "typed")
    qtbot.keyClick(window.editor, Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    window.editor.paste()
    window.editor.selectAll()
    window.editor.cut()
    assert settle(window) == ["beautifull"]
    window.review.correct_all()
    qtbot.keyClick(window.editor, Key.Key_Z, CONTROL)
    assert settle(window) == ["beautifull"]
    window.review.correct_all()
    names = iter([tmp_path / "b.txt", tracked])
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(next(names)), ""))
    assert [window.files.save(), window.files.save_as(), window.files.save_as(tracking=True)] == [True, False, True]
    assert "must end in .docx" in dialogs.asked[0]
    for file, revised in ((path, False), (tracked, True)):
        with zipfile.ZipFile(file) as archive:
            xml = archive.read("word/document.xml")
        assert (Document.read(file).text, b"<w:b/>" in xml, b"<w:ins " in xml) == ("It was beautiful.", True, revised)


def test_the_clipboard_is_reviewed_by_change_and_by_type(window, settle):
    QApplication.clipboard().setText(f"🙂 {MIXED}")
    window.review_clipboard()
    settle(window)
    view = window.overview
    window.toggle_overview()
    window.toggle_overview()
    assert view.after.toPlainText() == "🙂 It was beautiful. It was a surprise. She has a garden."
    view.tree.topLevelItem(0).child(1).setCheckState(0, Qt.CheckState.Unchecked)
    view.tree.topLevelItem(1).setCheckState(0, Qt.CheckState.Unchecked)
    view.copy_button.click()
    result = "🙂 It was beautiful. It was a suprise. She have a garden."
    assert (QApplication.clipboard().text(), view.before.toPlainText()) == (result, f"🙂 {MIXED}")
    view.apply_button.click()
    assert (window.editor.text(), window.reviewing) == (result, False)


def test_find_and_replace(window, qtbot):
    window.files.show(Document("Cat, cat and cat."))
    finder = window.finder
    qtbot.keyClick(window.editor, Key.Key_H, CONTROL)
    qtbot.keyClicks(finder.wanted, "cat")
    finder.step(-1)
    assert window.editor.textCursor().selectionStart() == 13
    finder.replacement.setText("wildcat")
    finder.replace_one()
    finder.case.setChecked(True)
    finder.replace_all()
    assert (window.editor.text(), finder.result.text()) == ("Cat, wildcat and wildwildcat.", "Replaced 2")
    window.editor.undo()
    assert window.editor.text() == "Cat, cat and wildcat."


def test_zoom_word_count_and_chart(window, settle, qtbot):
    size = window.editor.font().pointSizeF()
    qtbot.keyClick(window.editor, Key.Key_Equal, CONTROL)
    assert window.editor.font().pointSizeF() == pytest.approx(size * 1.1)
    window.files.show(Document(f"{MIXED}\n\n```\nnot counted\n```", syntax="markdown"))
    settle(window)
    assert window.engine.words.text() == "11 words"
    qtbot.waitUntil(lambda: window.panel.chart.counts == [("SPELL", 2), ("VERB:SVA", 1)])


def test_a_dropped_file_opens_and_is_recent(window, qtbot, tmp_path):
    path, data = tmp_path / "R&D.md", QMimeData()
    path.write_bytes(b"Dropped.")
    data.setUrls([QUrl.fromLocalFile(str(path))])
    how = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(window.editor.viewport(), QDragEnterEvent(QPointF(50, 50), *how))
    QApplication.sendEvent(window, QDropEvent(QPointF(50, 50), *how))
    qtbot.waitUntil(lambda: window.editor.text() == "Dropped.")
    window.files.new()
    qtbot.keyClick(window.editor, Key.Key_1, CONTROL)
    assert (window.files.path, window.editor.syntax) == (path, "markdown")


def test_the_sample_is_shown_once(window, open_window):
    window.welcome()
    later = open_window()
    later.welcome()
    assert (window.editor.text()[:7], window.isWindowModified(), later.editor.text()) == ("Welcome", False, "")


def test_every_action_has_a_key_of_its_own_and_every_control_a_name(window):
    menus = [action.menu() for action in window.menuBar().actions()] + [window.menus.recent]
    actions: list[QAction] = [x for menu in menus for x in menu.actions() if not (x.isSeparator() or x.menu())]
    keys = [key.toString() for action in actions for key in action.shortcuts()]
    assert [action.text() for action in actions if not action.shortcuts()] == []
    assert len(keys) == len(set(keys)) > 30
    controls = [
        x for kind in (QAbstractButton, QAbstractScrollArea, QComboBox, QLineEdit) for x in window.findChildren(kind)
    ]
    ours = [x for x in controls if x.focusPolicy() != Qt.FocusPolicy.NoFocus and not x.inherits("QComboBoxListView")]
    assert [x for x in ours if not (x.accessibleName() or (isinstance(x, QAbstractButton) and x.text()))] == []


def test_underlines_differ_without_their_colours():
    shapes = set()
    for kind in underlines.WAVES:
        image = QImage(40, 10, QImage.Format.Format_Alpha8)
        image.fill(0)
        with QPainter(image) as painter:
            underlines.wave(painter, kind, 0, 40, 5)
        shapes.add(bytes(image.constBits()))
    assert len(shapes) == 4
