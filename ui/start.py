"""Open the editor."""

import signal
import sys
from pathlib import Path

from emendo import Document, EmendoError, Settings, resources
from emendo.ui.libraries import require_display


def _allow_interrupt(unsaved: bool) -> None:
    """Ctrl+C in the terminal ends the editor, unless that would lose work."""
    signal.signal(signal.SIGINT, signal.SIG_IGN if unsaved else signal.SIG_DFL)


def start(path: Path | None, settings: Settings) -> int:
    if path:
        Document.read(path)  # a bad file is refused on the terminal that named it
    require_display()
    try:
        from PySide6.QtGui import QIcon, QPixmap
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise EmendoError(f"could not load Qt: {error}") from error
    from emendo.ui import theme
    from emendo.ui.window import Window

    app = QApplication(sys.argv[:1])
    app.setApplicationName("Emendo")
    icon = QPixmap()
    icon.loadFromData(resources.read("icon.svg"))
    app.setWindowIcon(QIcon(icon))
    theme.follow_system(app)
    window = Window(settings)
    if path:
        window.files.open(path)
    window.show()
    _allow_interrupt(unsaved=False)
    window.editor.modificationChanged.connect(_allow_interrupt)
    return app.exec()
