"""Rewrite the selection in the background, and offer the edits for review."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from emendo import Document, Rewriter, Suggestion
from emendo.resources import mode_notes
from emendo.ui.checking import Checking
from emendo.ui.editor import Editor
from emendo.ui.errand import Errand, Report
from emendo.ui.ledger import Span
from emendo.ui.marks import Mark, Marks, mark_for
from emendo.ui.positions import Positions
from emendo.ui.preferences import Preferences


def _rewritten(
    document: Document, selection: Span, mode: str, rewrite: Callable[..., list[Suggestion]], report: Report
) -> list[Mark]:
    def is_selected(start: int, end: int) -> bool:
        start, end = positions.span(start, end)
        return start < selection[1] and selection[0] < end

    positions = Positions(document.text)
    sentences = [x for x in document.sentences(progress=report) if is_selected(x.start, x.spans[-1][1])]
    edits = rewrite(document, mode, sentences=sentences, progress=report)
    # A learned mode's edits to one sentence belong together, even where only a part of it is selected.
    return [
        mark_for(document.text, each, positions)
        for each in edits
        if mode != "spoken" or is_selected(each.start, each.end)
    ]


class Rewriting(QObject):
    offered = Signal()
    withdrawn = Signal()  # the text is no longer the one that was rewritten

    def __init__(self, editor: Editor, preferences: Preferences, errand: Errand, checking: Checking) -> None:
        super().__init__(editor)
        self._editor, self._preferences, self._errand = editor, preferences, errand
        self._checking, self._rewriter = checking, Rewriter()
        self.marks = Marks(self)
        editor.edited.connect(self._withdraw)
        editor.reinterpreted.connect(self._withdraw)

    def start(self, mode: str) -> None:
        """With nothing selected, the whole text is rewritten."""
        cursor = self._editor.textCursor()
        everything = 0, self._editor.document().characterCount()
        selection = (cursor.selectionStart(), cursor.selectionEnd()) if cursor.hasSelection() else everything
        rewrite = partial(
            self._rewriter.rewrite,
            settings=self._preferences.settings,
            memory=self._preferences.memory,
            checker=self._checking.checker,
        )
        work = partial(_rewritten, self._editor.snapshot(), selection, mode, rewrite)
        self._errand.run("Rewriting", work, partial(self._offer, mode))

    def _offer(self, mode: str, marks: list[Mark]) -> None:
        self.marks.keep_within([])
        self.marks.renew([], marks)
        if marks:
            self.offered.emit()
        else:
            self._errand.tell(f"Nothing to rewrite. {mode_notes()[mode]['nothing']}")

    def _withdraw(self) -> None:
        if self.marks.shown:
            self.marks.keep_within([])
            self.withdrawn.emit()
