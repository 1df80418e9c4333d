"""Decide when to check, remember which sentences are done, and drop results that the writer has overtaken."""

from enum import Enum, auto

from PySide6.QtCore import QObject, QTimer, Signal

from emendo import Checker
from emendo.ui.editor import Editor
from emendo.ui.marks import Mark
from emendo.ui.worker import Focus, Job, Span, Worker

PAUSE_MS = 300


class _State(Enum):
    WAITING = auto()
    DONE = auto()
    SKIPPED = auto()


class Checking(QObject):
    progressed = Signal()
    failed = Signal(str)

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._editor = editor
        self._checker: Checker | None = None
        self._sentences: dict[Span, _State] = {}
        self._revision = 0
        self._planned = False  # whether `_sentences` has all of this revision's
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._submit)
        self._worker = Worker(self)
        self._worker.planned.connect(self._take_plan)
        self._worker.checked.connect(self._take_results)
        self._worker.failed.connect(self._fail)
        editor.mirror.edited.connect(self._follow)
        editor.verticalScrollBar().valueChanged.connect(self._refocus)

    def _count(self, state: _State) -> int:
        return list(self._sentences.values()).count(state)

    @property
    def total(self) -> int:
        return len(self._sentences)

    @property
    def waiting(self) -> int:
        return self._count(_State.WAITING) if self._checker else 0

    @property
    def skipped(self) -> int:
        return self._count(_State.SKIPPED)

    @property
    def running(self) -> bool:
        return self._checker is not None

    @property
    def settled(self) -> bool:
        """Whether the marks are those of the text as it stands."""
        return self.running and self._planned and not self.waiting

    def use(self, checker: Checker | None) -> None:
        """Check everything again with this checker, or stop checking."""
        self._checker = checker
        self._sentences.clear()
        self._submit()

    def cancel(self) -> None:
        """Leave the waiting sentences unchecked, until they are edited or `resume` is called."""
        self._change(_State.WAITING, _State.SKIPPED)

    def resume(self) -> None:
        self._change(_State.SKIPPED, _State.WAITING)

    def stop(self) -> None:
        self._pause.stop()
        self._worker.stop()
        self._checker = None

    def _change(self, old: _State, new: _State) -> None:
        self._sentences = {span: new if state is old else state for span, state in self._sentences.items()}
        self._submit()

    def _outdate(self) -> None:
        self._revision += 1
        self._planned = False
        self._worker.submit(None)

    def _follow(self, position: int, removed: int, added: int) -> None:
        self._outdate()
        shift = added - removed
        self._sentences = {
            (start, end) if end < position else (start + shift, end + shift): state
            for (start, end), state in self._sentences.items()
            if end < position or start > position + removed
        }
        self._pause.start()

    def _refocus(self) -> None:
        cursor = self._editor.textCursor()
        block = cursor.block()
        paragraph = block.position(), block.position() + block.length() - 1
        self._worker.focus = Focus(cursor.position(), paragraph, self._editor.visible_span())

    def _submit(self) -> None:
        self._outdate()
        if self._checker:
            self._refocus()
            settled = frozenset(span for span, state in self._sentences.items() if state is not _State.WAITING)
            self._worker.submit(Job(self._revision, self._editor.mirror.text(), settled, self._checker))
        self.progressed.emit()

    def _take_plan(self, revision: int, sentences: list[Span]) -> None:
        if revision == self._revision:
            self._sentences = {span: self._sentences.get(span, _State.WAITING) for span in sentences}
            self._planned = True
            self.progressed.emit()

    def _take_results(self, revision: int, sentences: list[Span], marks: list[Mark]) -> None:
        if revision == self._revision:
            self._sentences.update(dict.fromkeys(sentences, _State.DONE))
            self._editor.marks.renew(sentences, marks)
            self.progressed.emit()

    def _fail(self, reason: str) -> None:
        self.use(None)
        self.failed.emit(reason)
