"""Going through the suggestions: which one is current, when its card shows, and accepting or rejecting it."""

from PySide6.QtCore import QObject, QTimer

from emendo.ui import underlines
from emendo.ui.card import Card
from emendo.ui.editor import Editor
from emendo.ui.marks import Mark
from emendo.ui.panel import Panel
from emendo.ui.preferences import Preferences

_HOVER_MS = 280  # also how long the mouse has to travel from the word to the card


class Review(QObject):
    def __init__(self, editor: Editor, panel: Panel, card: Card, preferences: Preferences) -> None:
        super().__init__(editor)
        self._editor, self._panel, self._card = editor, panel, card
        self._preferences = preferences
        self._pinned = False  # the card was asked for, so it stays when the mouse leaves
        self._hovered: Mark | None = None
        self._dwell = QTimer(self, singleShot=True, interval=_HOVER_MS)
        self._dwell.timeout.connect(self._follow_mouse)
        editor.hovered.connect(self._hover)
        editor.clicked.connect(self._show)
        editor.mirror.edited.connect(self.dismiss)
        editor.verticalScrollBar().valueChanged.connect(self.dismiss)
        editor.cursorPositionChanged.connect(self.dismiss)
        editor.marks.changed.connect(self._drop_vanished)
        panel.picked.connect(self._visit)
        panel.correct_all.connect(self.correct_all)
        card.accepted.connect(lambda mark, new: editor.fix([(mark, new)]))
        card.rejected.connect(editor.marks.reject)
        card.learned.connect(self.learn)
        editor.marks.rejection.connect(lambda suggestion: preferences.store_rejections(add=[suggestion]))
        preferences.changed.connect(self._take_preferences)

    def _take_preferences(self, names: set[str]) -> None:
        if "memory.rejections" in names:
            self._editor.marks.set_rejected(self._preferences.memory.rejections)

    def learn(self) -> None:
        """Put the word on the card in the writer's dictionary."""
        if (mark := self._card.mark) and mark.is_unknown_word:
            self.dismiss()
            self._preferences.store_words(add=[mark.original])

    def _show(self, mark: Mark | None, pinned: bool = True) -> None:
        self._dwell.stop()
        self._pinned = pinned and mark is not None
        self._editor.highlight(mark)
        self._panel.select(mark)
        boxes = underlines.boxes(self._editor, mark) if mark else []
        if mark and boxes:
            parent = self._card.parentWidget()
            assert parent
            box = boxes[-1].toRect()
            box.moveTopLeft(self._editor.viewport().mapTo(parent, box.topLeft()))
            self._card.open(mark, box)
        else:
            self._card.dismiss()

    def dismiss(self) -> None:
        self._hovered = None
        if self._card.mark:
            self._show(None)

    def _drop_vanished(self) -> None:
        if self._card.mark and self._card.mark not in self._editor.marks.shown:
            self.dismiss()

    def _hover(self, mark: Mark | None) -> None:
        if mark is not self._hovered or not self._dwell.isActive():
            self._hovered = mark
            self._dwell.start()

    def _follow_mouse(self) -> None:
        mark = self._hovered if self._hovered in self._editor.marks.shown else None
        if mark is not self._card.mark and not self._card.underMouse() and (mark or not self._pinned):
            self._show(mark, pinned=False)

    def _visit(self, mark: Mark) -> None:
        self._editor.go_to(mark)
        self._show(mark)

    def step(self, direction: int) -> None:
        """Go to the next suggestion (1) or the previous one (-1), wrapping round."""
        marks, position = self._editor.marks.shown, self._editor.textCursor().position()
        if self._card.mark in marks:
            self._visit(marks[(marks.index(self._card.mark) + direction) % len(marks)])
        elif marks and direction > 0:
            self._visit(next((mark for mark in marks if mark.end >= position), marks[0]))
        elif marks:
            self._visit(next((mark for mark in reversed(marks) if mark.start < position), marks[-1]))

    def decide(self, accept: bool) -> None:
        """Accept or reject the suggestion on the card and go to the next. With no card open, show one first."""
        if mark := self._card.mark:
            self._editor.go_to(mark)
            if accept:
                self._editor.fix([(mark, mark.suggestion.replacements[0])])
            else:
                self._editor.marks.reject(mark)
        self.step(1)

    def correct_all(self) -> None:
        marks = (mark for mark in self._editor.marks.shown if mark.suggestion.automatic)
        self._editor.fix([(mark, mark.suggestion.replacements[0]) for mark in marks])
