"""Open the editor."""

import signal
import sys
from pathlib import Path

from emendo import Document, EmendoError, Settings, resources
from emendo.ui.libraries import require_display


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
    signal.signal(signal.SIGINT, lambda *_: window.close())  # Ctrl+C in the terminal asks about unsaved work too
    return app.exec()
