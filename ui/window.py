"""The main window, which puts the parts together."""

from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QStackedWidget, QVBoxLayout, QWidget

from emendo import Document, Settings, resources
from emendo.ui.banner import Banner
from emendo.ui.card import Card
from emendo.ui.comparison import Comparison
from emendo.ui.editor import Editor, bounded_zoom
from emendo.ui.engine import Engine
from emendo.ui.errand import Errand
from emendo.ui.files import Files
from emendo.ui.finder import Finder
from emendo.ui.menus import Menus
from emendo.ui.overview import Overview
from emendo.ui.panel import Panel
from emendo.ui.preferences import Preferences
from emendo.ui.recovery import Recovery
from emendo.ui.review import Review
from emendo.ui.rewriting import Rewriting
from emendo.ui.settings_dialog import SettingsDialog
from emendo.ui.sides import SideBySide
from emendo.ui.watching import Watching


def _dragged_file(event: QDropEvent) -> Path | None:
    return next((Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()), None)


class Window(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._closed = False
        self.preferences = Preferences(settings, self)
        self.editor = Editor()
        self.panel = Panel(self.editor.marks)
        self.engine = Engine(self.editor, self.preferences)
        self.files = Files(self, self.editor)
        self.watching = Watching(self.editor, self.files)
        self.recovery = Recovery(self.editor, self.files)
        self.finder = Finder(self.editor)
        self.overview = Overview(self.editor, self.files, self.editor.marks)
        self.errand = Errand(self)
        self.comparison = Comparison(self.editor, self.errand)
        self.rewriting = Rewriting(self.editor, self.preferences, self.errand, self.engine.checking)
        self.rewritten = Overview(self.editor, self.files, self.rewriting.marks)
        self.settings_dialog = SettingsDialog(self, self.preferences, self.editor.marks)
        self.notice = Banner()
        self.pages = QStackedWidget()
        self.card = Card(self._lay_out())
        self.review = Review(self.editor, self.panel, self.card, self.preferences)
        self.menus = Menus(self)
        self._connect()
        self.setAcceptDrops(True)
        self.resize(1120, 720)
        self.editor.set_zoom(settings.zoom)
        self.editor.setFocus()
        self.preferences.refresh()
        self.recovery.offer()
        self.engine.load()

    def _lay_out(self) -> QWidget:
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(self.editor)
        splitter.addWidget(self.panel)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([810, 310])
        self.pages.addWidget(splitter)
        for view in (self.overview, self.rewritten, self.comparison):
            self.pages.addWidget(view)
            view.finished.connect(self.turn_to)
        page = QWidget()
        layout = QVBoxLayout(page)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        for strip in (self.engine.setup_banner, self.recovery.banner, self.watching.banner, self.notice, self.finder):
            layout.addWidget(strip)
        layout.addWidget(self.pages, 1)
        for strip in (self.errand.banner, self.engine.check_banner):  # below, so that the text does not jump
            layout.addWidget(strip)
        self.setCentralWidget(page)
        self.statusBar().setContentsMargins(10, 0, 4, 0)
        self.statusBar().addWidget(self.engine.words)
        self.engine.words.setContentsMargins(0, 0, 16, 0)
        self.statusBar().addWidget(self.engine.activity, 1)
        self.statusBar().addPermanentWidget(self.engine.model)
        self.engine.model.setMinimumWidth(1)  # a long reason must not widen the window
        return page

    def _connect(self) -> None:
        self.preferences.noted.connect(self.note)
        self.recovery.noted.connect(self.note)
        self.preferences.changed.connect(self._take_preferences)
        self.files.settled.connect(lambda: self.preferences.use_file(self.files.path))
        self.editor.zoomed.connect(self.zoom)
        self.editor.reinterpreted.connect(self.overview.forget)
        self.editor.edited.connect(self.errand.cancel)
        self.editor.reinterpreted.connect(self.errand.cancel)
        self.comparison.offered.connect(lambda: self.turn_to(self.comparison))
        self.comparison.withdrawn.connect(self.turn_to)
        self.rewriting.offered.connect(self._review_rewrite)
        self.rewriting.withdrawn.connect(lambda: self.turn_to() if self.view is self.rewritten else None)

    def _take_preferences(self, names: set[str]) -> None:
        if "zoom" in names:
            self.review.dismiss()
            self.editor.set_zoom(self.preferences.settings.zoom)

    def note(self, message: str) -> None:
        earlier = self.notice.label.text() if not self.notice.isHidden() else ""
        if message not in earlier:
            self.notice.say(f"{earlier}\n{message}".strip(), {"Close": self.notice.hide})

    def welcome(self) -> None:
        """On the first start, show a text to try."""
        if not self.preferences.settings.welcomed:
            self.files.show(Document(resources.read("sample.txt").decode("utf-8")))
            self.preferences.change(welcomed=True)

    def zoom(self, steps: int) -> None:
        self.preferences.change(zoom=bounded_zoom(self.preferences.settings.zoom + steps))

    @property
    def reviewing(self) -> bool:
        return self.pages.currentIndex() != 0

    @property
    def view(self) -> SideBySide | None:
        page = self.pages.currentWidget()
        return page if isinstance(page, SideBySide) else None

    def turn_to(self, page: QWidget | None = None) -> None:
        """Show a view, or the editor."""
        self.review.dismiss()
        self.finder.dismiss()
        self.pages.setCurrentIndex(self.pages.indexOf(page) if page else 0)
        if not page:
            self.editor.setFocus()

    def toggle_overview(self) -> None:
        self.turn_to(None if self.reviewing else self.overview)

    def copy_result(self) -> None:
        if isinstance(self.view, Overview):
            self.view.copy()

    def compare(self) -> None:
        if path := self.files.choose("Compare with"):
            self.comparison.start(path)

    def _review_rewrite(self) -> None:
        self.turn_to(self.rewritten)
        self.rewritten.begin()

    def review_clipboard(self, syntax: str | None = None) -> None:
        text = QApplication.clipboard().text()
        if not text.strip():
            self.note("There is no text on the clipboard.")
        elif self.files.may_discard():
            self.files.show(Document(text, syntax=syntax or "plain"))
            self.turn_to(self.overview)

    def escape(self) -> None:
        if self.reviewing:
            self.toggle_overview()
        elif self.card.mark:
            self.review.dismiss()
        else:
            self.finder.dismiss()

    def focus_next_part(self) -> None:
        """Tab is typed into the text, so another key leads to the panel and to the banners' buttons."""
        parts: list[QWidget] = [self.view.tree] if self.view else [self.editor, self.panel.list]
        parts += [self.finder.wanted, *self.card.buttons]
        parts += [button for banner in self.findChildren(Banner) for button in banner.buttons.values()]
        parts = [part for part in parts if part.isVisible()]
        now = next((i for i, part in enumerate(parts) if part.hasFocus()), -1)
        parts[(now + 1) % len(parts)].setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(_dragged_file(event) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dragged_file(event):
            event.setDropAction(Qt.DropAction.CopyAction)  # never a move, after which the source would delete it
            event.accept()
            QTimer.singleShot(0, self, lambda: self.files.switch_to(path))  # the other program is waiting

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and not self._closed:
            self.preferences.refresh()
            self.watching.look_soon()  # a network drive may not report changes
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.review.dismiss()
        super().resizeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        if not self.files.may_discard():
            event.ignore()
            return
        self._closed = True
        self.hide()
        self.watching.stop()
        self.recovery.stop()
        self.errand.stop()
        self.engine.stop()
