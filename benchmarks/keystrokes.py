"""Time keystrokes in the real window while it checks a long document, and in a bare QPlainTextEdit.

A keystroke is timed from when it was due until its letter is painted, so waiting for the window counts.
"""

import argparse
import json
import random
import re
import statistics
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from emendo import Document, Settings
from emendo.ui import theme
from emendo.ui.start import share_the_interpreter
from emendo.ui.window import Window

TYPED = "She have wrote a long leter to her freind. "


def wait(milliseconds: int) -> None:
    loop = QEventLoop()
    timer = QTimer(timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(milliseconds)
    loop.exec()


def wait_until(done: Callable[[], bool]) -> None:
    while not done():
        wait(20)


def first_words(file: Path, count: int) -> Document:
    document = Document.read(file)
    *_, last = islice(re.finditer(r"\S+", document.text), count)
    return replace(document, text=document.text[: last.end()])


def open_window(light: bool) -> Window:
    """The editor, once its models are loaded."""
    share_the_interpreter()
    theme.follow_system(QApplication([]))
    window = Window(Settings(light=light))
    window.show()
    wait_until(lambda: window.engine.checking.settled)
    return window


def go_to_middle(editor: QPlainTextEdit) -> None:
    cursor = editor.textCursor()
    cursor.setPosition(editor.document().findBlock(editor.document().characterCount() // 2).position())
    editor.setTextCursor(cursor)
    editor.centerCursor()


def type_in(editor: QPlainTextEdit, keys: int) -> dict[str, float]:
    """One key in four follows a pause long enough to set the checker going."""
    rng, delays = random.Random(1), []
    for letter in islice(cycle(TYPED), keys):
        pause = rng.randint(320, 900) if rng.random() < 0.25 else rng.randint(50, 150)
        due = time.perf_counter() + pause / 1000
        wait(pause)
        due = min(due, time.perf_counter())
        QApplication.sendEvent(editor, QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter))
        QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
        delays.append(1000 * (time.perf_counter() - due))
    cuts = statistics.quantiles(delays, n=100, method="inclusive")
    return {"median_ms": round(cuts[49], 1), "p99_ms": round(cuts[98], 1), "max_ms": round(max(delays), 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a text with enough words")
    parser.add_argument("--words", type=int, default=100_000)
    parser.add_argument("--keys", type=int, default=400)
    parser.add_argument("--after", type=float, default=0.0, help="type once this share of the text is checked")
    parser.add_argument("--light", action="store_true")
    args = parser.parse_args()
    document, window = first_words(args.file, args.words), open_window(args.light)
    editor, checking = window.editor, window.engine.checking
    began = time.perf_counter()
    window.files.show(document)
    go_to_middle(editor)
    wait_until(lambda: bool(editor.marks.shown))
    report: dict[str, object] = {
        "words": len(document.text.split()),
        "first_underline_s": round(time.perf_counter() - began, 1),
        "first_underline_is_visible": bool(editor.marks.between(*editor.visible_span())),
    }
    wait_until(lambda: checking.waiting <= (1 - args.after) * checking.total)
    report["emendo"] = type_in(editor, args.keys)
    report |= {"marks": len(editor.marks.shown), "sentences_left": checking.waiting}

    bare = QPlainTextEdit(document.text)
    bare.setFont(editor.font())
    bare.resize(editor.viewport().size())
    editor.document().setModified(False)
    window.close()
    bare.show()
    go_to_middle(bare)
    report["bare"] = type_in(bare, args.keys)
    print(json.dumps(report))


if __name__ == "__main__":
    main()
