"""Decide when to check, remember which sentences are done, and drop results that the writer has overtaken."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from emendo import Checker
from emendo.ui.editor import Editor
from emendo.ui.marks import Mark
from emendo.ui.preferences import Preferences
from emendo.ui.worker import Focus, Job, Plan, Span, Worker

PAUSE_MS = 300
_AFFECTS_RESULTS = {"dialect", "sensitivity", "disabled", "project_words", "memory.words", "memory.project_words"}


def _moved(sentences: dict[Span, int], position: int, removed: int, added: int) -> dict[Span, int]:
    """Those that an edit did not touch, in their new places."""
    shift, stop = added - removed, position + removed
    return {
        span if span[1] < position else (span[0] + shift, span[1] + shift): value
        for span, value in sentences.items()
        if span[1] < position or span[0] > stop
    }


class Checking(QObject):
    progressed = Signal()
    failed = Signal(str)

    def __init__(self, editor: Editor, preferences: Preferences) -> None:
        super().__init__(editor)
        self._editor, self._preferences = editor, preferences
        self._checker: Checker | None = None
        self.words = 0
        self.refusal = ""  # why this text cannot be checked
        # Sentences, with their hashes.
        self._waiting: dict[Span, int] = {}
        self._done: dict[Span, int] = {}
        self._skipped: dict[Span, int] = {}
        self._revision = 0
        self._planned = False  # whether those three have all of this revision's
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._submit)
        self._worker = Worker(self)
        self._worker.planned.connect(self._take_plan)
        self._worker.checked.connect(self._take_results)
        self._worker.refused.connect(self._take_refusal)
        self._worker.failed.connect(self._fail)
        editor.mirror.edited.connect(self._follow)
        editor.reinterpreted.connect(self._restart)
        editor.verticalScrollBar().valueChanged.connect(self._refocus)
        preferences.changed.connect(self._take_preferences)

    @property
    def total(self) -> int:
        return len(self._waiting) + len(self._done) + len(self._skipped)

    @property
    def waiting(self) -> int:
        return len(self._waiting) if self._checker else 0

    @property
    def skipped(self) -> int:
        return len(self._skipped)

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
        self._restart()

    def cancel(self) -> None:
        """Leave the waiting sentences unchecked, until they are edited or `resume` is called."""
        self._skipped, self._waiting = self._skipped | self._waiting, {}
        self._submit()

    def resume(self) -> None:
        self._skipped, self._waiting = {}, self._skipped | self._waiting
        self._submit()

    def stop(self) -> None:
        self._pause.stop()
        self._worker.stop()
        self._checker = None

    def _restart(self) -> None:
        self._waiting, self._done, self._skipped = {}, {}, {}
        self._submit()

    def _take_preferences(self, names: set[str]) -> None:
        if names & _AFFECTS_RESULTS:
            self._restart()

    def _outdate(self) -> None:
        self._revision += 1
        self._planned = False
        self._worker.submit(None)

    def _follow(self, position: int, removed: int, added: int) -> None:
        self._outdate()
        self._waiting, self._done, self._skipped = (
            _moved(each, position, removed, added) for each in (self._waiting, self._done, self._skipped)
        )
        self._pause.start()

    def _refocus(self) -> None:
        cursor = self._editor.textCursor()
        block = cursor.block()
        paragraph = block.position(), block.position() + block.length() - 1
        self._worker.focus = Focus(cursor.position(), paragraph, self._editor.visible_span())

    def _submit(self) -> None:
        self._pause.stop()
        self._outdate()
        self._refocus()
        # Rejected suggestions are asked for too, and hidden by the marks: so a rejection can be shown, and undone.
        settings, memory = self._preferences.settings, replace(self._preferences.memory, rejections={})
        settled = self._done | self._skipped
        self._worker.submit(Job(self._revision, self._editor.snapshot(), settled, self._checker, settings, memory))
        self.progressed.emit()

    def _take_plan(self, revision: int, plan: Plan, refusal: str = "") -> None:
        if revision == self._revision:
            self._done, self._skipped = (
                {span: value for span, value in each.items() if plan.sentences.get(span) == value}
                for each in (self._done, self._skipped)
            )
            settled = self._done.keys() | self._skipped.keys()
            self._waiting = {span: value for span, value in plan.sentences.items() if span not in settled}
            self._planned, self.words, self.refusal = True, plan.words, refusal
            self._editor.marks.keep_within(plan.prose)
            self.progressed.emit()

    def _take_refusal(self, revision: int, reason: str) -> None:
        self._take_plan(revision, Plan({}, [], 0), reason)

    def _take_results(self, revision: int, sentences: list[Span], prose: list[Span], marks: list[Mark]) -> None:
        if revision == self._revision:
            self._done |= {span: self._waiting.pop(span) for span in sentences}
            self._editor.marks.renew(prose, marks)
            self.progressed.emit()

    def _fail(self, reason: str) -> None:
        if self._checker:
            self.use(None)
        self.failed.emit(reason)
