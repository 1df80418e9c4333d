"""Open the editor."""

import gc
import signal
import sys
from pathlib import Path

from emendo import Document, EmendoError, Settings, resources
from emendo.ui.libraries import require_display


def _allow_interrupt(unsaved: bool) -> None:
    """Ctrl+C in the terminal ends the editor, unless that would lose work."""
    signal.signal(signal.SIGINT, signal.SIG_IGN if unsaved else signal.SIG_DFL)


def share_the_interpreter() -> None:
    """Keep the checking thread from holding up a keystroke.

    One keystroke enters Python many times, and each time would wait 5 ms for that thread to let go. A full garbage
    collection, with the dictionaries loaded, would stop both; one is run when the writer turns elsewhere.
    """
    sys.setswitchinterval(0.00002)
    gc.set_threshold(700, 10, 100_000)


def start(path: Path | None, syntax: str | None, clipboard: bool, settings: Settings, notes: list[str]) -> int:
    document = Document.read(path, syntax=syntax) if path else None  # a bad file is refused on the terminal
    if syntax == "docx" and not path:
        raise EmendoError("--syntax docx needs a file")
    require_display()
    try:
        from PySide6.QtCore import QTimer
        from PySide6.QtGui import QIcon, QPixmap
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise EmendoError(f"could not load Qt: {error}") from error
    from emendo.ui import theme
    from emendo.ui.window import Window

    share_the_interpreter()
    app = QApplication(sys.argv[:1])
    app.setDesktopFileName("emendo")
    app.setApplicationName("Emendo")
    icon = QPixmap()
    icon.loadFromData(resources.read("icon.svg"))
    app.setWindowIcon(QIcon(icon))
    theme.follow_system(app)
    window = Window(settings)
    if path and document:
        window.files.show(document, path.absolute())
    elif clipboard:  # Wayland hands the clipboard only to a window that is on the screen
        QTimer.singleShot(200, window, lambda: window.review_clipboard(syntax))
    elif syntax:
        window.editor.set_syntax(syntax)
    else:
        window.welcome()
    for note in notes:
        window.note(note)
    window.show()
    _allow_interrupt(unsaved=False)
    window.editor.modificationChanged.connect(_allow_interrupt)
    app.applicationStateChanged.connect(lambda _: app.activeWindow() or gc.collect())
    return app.exec()
