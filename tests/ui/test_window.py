"""The real window, driven by keys and the mouse, with the real models."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from emendo import EmendoError, Settings
from emendo.ui import loader, theme, underlines

Key, CONTROL, LEFT = Qt.Key, Qt.KeyboardModifier.ControlModifier, Qt.MouseButton.LeftButton
THREE = "🙂 It was beautifull. It was a suprise. I recieved it."


def centre(window, number=0):
    return underlines.boxes(window.editor, window.editor.marks.shown[number])[0].center().toPoint()


def paste(window, text):
    QApplication.clipboard().setText(text)
    window.editor.paste()


def is_drawn(window, mark):
    image, ink = window.editor.viewport().grab().toImage(), theme.colour(mark.kind)
    box = underlines.boxes(window.editor, mark)[0].toRect()
    scale = image.devicePixelRatio()
    pixels = (
        image.pixelColor(int(x * scale), int(y * scale))
        for x in range(box.left(), box.right())
        for y in range(box.bottom() - 5, box.bottom())
    )
    return any(sum(abs(a - b) for a, b in zip(p.getRgb(), ink.getRgb(), strict=True)) < 60 for p in pixels)


def test_type_wait_hover_click_undo(models, open_window, settle, qtbot):
    window = open_window()  # loads the models itself
    editor, card = window.editor, window.card
    qtbot.keyClicks(editor, "He go to school every days.")
    assert settle(window) == ["go", "days"]
    assert is_drawn(window, editor.marks.shown[0])

    qtbot.mouseMove(editor.viewport(), centre(window))
    qtbot.waitUntil(card.isVisible)
    assert card.tag.text() == "VERB:SVA"
    assert "agree with its subject" in card.message.text()
    assert (card.buttons[0].text(), card.buttons[-1].text()) == ("goes", "Reject")

    qtbot.mouseClick(card.buttons[0], LEFT)
    assert (editor.text(), card.isVisible()) == ("He goes to school every days.", False)
    assert settle(window) == ["days"]

    qtbot.keyClick(editor, Key.Key_Z, CONTROL)
    assert editor.text() == "He go to school every days."
    assert settle(window) == ["go", "days"]


@pytest.mark.parametrize(
    ("text", "fix"),
    [("My sister is teacher.", "Add “a”"), ("In conclusion I think that it is a good idea.", "Add “,”")],
)
def test_what_is_missing_is_marked_and_clickable(window, settle, qtbot, text, fix):
    paste(window, text)
    assert settle(window) == [""]
    assert is_drawn(window, window.editor.marks.shown[0])
    qtbot.mouseClick(window.editor.viewport(), LEFT, pos=centre(window))
    assert (window.card.isVisible(), window.card.buttons[0].text()) == (True, fix)


def test_the_word_being_typed_is_not_underlined(window, settle, qtbot):
    qtbot.keyClicks(window.editor, "The garden was beautifu")
    assert settle(window) == []
    qtbot.keyClicks(window.editor, " ")
    assert settle(window) == ["beautifu"]


def test_a_rejected_suggestion_stays_gone(window, settle, qtbot):
    paste(window, THREE)
    settle(window)
    qtbot.mouseClick(window.editor.viewport(), LEFT, pos=centre(window, 1))
    qtbot.mouseClick(window.card.buttons[-1], LEFT)
    window.editor.setTextCursor(window.editor.document().find("was a"))
    qtbot.keyClicks(window.editor, "was a big")
    assert settle(window) == ["beautifull", "recieved"]
    window.editor.selectAll()
    paste(window, "A new start.\n\n" + THREE)
    assert settle(window) == ["beautifull", "recieved"]


def test_keys_step_accept_and_reject(window, settle, qtbot):
    paste(window, THREE)
    settle(window)
    visited = []
    for modifier in (Qt.KeyboardModifier.NoModifier,) * 2 + (Qt.KeyboardModifier.ShiftModifier,):
        qtbot.keyClick(window.editor, Key.Key_F8, modifier)
        visited.append((window.card.mark.original, window.panel.list.currentIndex().row()))
    assert visited == [("beautifull", 0), ("suprise", 1), ("beautifull", 0)]
    for key in (Key.Key_Return, Key.Key_R, Key.Key_Return):
        qtbot.keyClick(window.editor, key, CONTROL)
    assert window.editor.text() == "🙂 It was beautiful. It was a suprise. I received it."
    assert (settle(window), window.panel.heading.text()) == ([], "No suggestions")


def test_a_click_in_the_panel_opens_the_card(window, settle, qtbot):
    paste(window, THREE)
    settle(window)
    rows = window.panel.list
    qtbot.mouseClick(rows.viewport(), LEFT, pos=rows.visualRect(rows.model().index(2)).center())
    assert window.card.mark.original == "recieved"


def test_correct_all_is_one_undo_step(window, settle, qtbot):
    paste(window, THREE)
    settle(window)
    qtbot.mouseClick(window.panel.button, LEFT)
    assert window.editor.text() == "🙂 It was beautiful. It was a surprise. I received it."
    window.editor.undo()
    assert window.editor.text() == THREE


def test_typing_next_to_a_fix_is_not_part_of_its_undo_step(window, settle, qtbot):
    editor = window.editor
    qtbot.keyClicks(editor, "It was beautifull")
    qtbot.keyClick(editor, Key.Key_Home)
    settle(window)
    window.review.correct_all()
    editor.moveCursor(QTextCursor.MoveOperation.End)
    qtbot.keyClicks(editor, "!")
    states = []
    for _ in range(2):
        editor.undo()
        states.append(editor.text())
    assert states == ["It was beautiful", "It was beautifull"]


@pytest.fixture
def gate(checker, monkeypatch):
    """Holds each call to the real checker until it is let through, and records its sentences."""
    real, gate = checker.check, threading.Semaphore(0)
    gate.calls = []

    def check(text, *, sentences, **_):
        gate.calls.append([sentence.text for sentence in sentences])
        gate.acquire()
        return real(text, sentences=sentences)

    monkeypatch.setattr(checker, "check", check)
    yield gate
    gate.release(1000)


def test_typing_goes_on_during_a_check_and_the_stale_result_is_dropped(window, gate, settle, qtbot):
    paste(window, "It was beautifull.")
    qtbot.waitUntil(lambda: len(gate.calls) == 1)
    window.editor.moveCursor(QTextCursor.MoveOperation.Start)
    qtbot.keyClicks(window.editor, "Look. ")
    gate.release()
    qtbot.waitUntil(lambda: len(gate.calls) == 2, timeout=60_000)
    qtbot.wait(20)
    assert window.editor.marks.shown == []
    gate.release(10)
    assert settle(window) == ["beautifull"]
    assert window.editor.marks.shown[0].start == 13


def test_a_long_paste_is_checked_from_the_cursor_and_can_be_cancelled(window, gate, settle, qtbot):
    lines = [f"Room {i} is beautifull." for i in range(60)]
    paste(window, "\n\n".join(lines))
    banner = window.engine.check_banner
    gate.release()
    qtbot.waitUntil(lambda: len(gate.calls) == 2 and banner.label.text() == "Checked 1 of 60 sentences", timeout=60_000)
    assert gate.calls[0] == lines[-1:]
    assert set(gate.calls[1]) <= set(lines[-25:])

    qtbot.mouseClick(banner.buttons["Cancel"], LEFT)
    gate.release(1000)
    assert (len(settle(window)), banner.label.text()) == (1, "59 of 60 sentences were not checked.")
    qtbot.mouseClick(banner.buttons["Check them"], LEFT)
    assert (len(settle(window)), banner.isVisible()) == (60, False)


def test_an_input_methods_unfinished_text_changes_nothing(window, settle):
    paste(window, THREE)
    before = settle(window)
    QApplication.sendEvent(window.editor, QInputMethodEvent("に", []))
    assert (window.editor.text(), window.engine.checking.settled, settle(window)) == (THREE, True, before)


def test_light_mode_is_a_setting(window, qtbot):
    window.settings_dialog.open()
    window.settings_dialog.flags["light"].click()
    qtbot.waitUntil(lambda: window.engine.model.text().startswith("Light"))
    assert Settings.load().light


def test_set_up_shows_its_size_and_progress_and_a_failure_does_not_stop_editing(
    open_window, monkeypatch, qtbot, empty_home
):
    proceed = threading.Event()

    def failing(progress, notify, **_):
        notify("Emendo downloads 1.5 GB of models.")
        progress("Downloading", 100_000_000, 500_000_000)
        proceed.wait()
        raise EmendoError("no space left on device")

    monkeypatch.setattr(loader, "Checker", failing)
    window = open_window()
    banner = window.engine.setup_banner
    qtbot.waitUntil(lambda: "1.5 GB of models.\nDownloading: 100 of 500 MB" in banner.label.text())
    proceed.set()
    qtbot.waitUntil(lambda: "no space left on device" in banner.label.text())
    qtbot.keyClicks(window.editor, "Still here.")
    assert (window.editor.text(), "Try again" in banner.buttons) == ("Still here.", True)


def test_the_tagger_works_while_the_writer_downloads(open_window, light_checker, monkeypatch, settle):
    downloaded = threading.Event()

    def slow(light, progress=None, **_):
        if not light:
            progress("Downloading google/flan-t5-base", 1, 990_000_000)
            downloaded.wait()
        return light_checker

    monkeypatch.setattr(loader, "Checker", slow)
    window = open_window()
    paste(window, "It was beautifull.")
    found = settle(window), window.engine.setup_banner.isVisible()
    downloaded.set()
    assert found == (["beautifull"], True)
