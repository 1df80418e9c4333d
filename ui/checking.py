"""Decide when to check, remember which sentences are done, and drop results that the writer has overtaken."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from emendo import Checker
from emendo.ui.editor import Editor
from emendo.ui.ledger import Dirt, Ledger, Span, widened
from emendo.ui.marks import Mark
from emendo.ui.preferences import Preferences
from emendo.ui.worker import Focus, Job, Plan, Worker

PAUSE_MS = 300
_AFFECTS_RESULTS = set("dialect sensitivity rounds disabled project_words memory.words memory.project_words".split())


class Checking(QObject):
    progressed = Signal()
    failed = Signal(str)

    def __init__(self, editor: Editor, preferences: Preferences) -> None:
        super().__init__(editor)
        self._editor, self._preferences = editor, preferences
        self.checker: Checker | None = None
        self.words = 0
        self.refusal = ""  # why this text cannot be checked
        self._ledger = Ledger()
        self._dirt: Dirt | None = None
        self._revision = 0
        self._planned = False  # whether the ledger has all of this revision's
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._submit)
        self._worker = Worker(self)
        self._worker.planned.connect(self._take_plan)
        self._worker.checked.connect(self._take_results)
        self._worker.refused.connect(self._take_refusal)
        self._worker.failed.connect(self._fail)
        editor.edited.connect(self._follow)
        editor.reinterpreted.connect(self._restart)
        editor.verticalScrollBar().valueChanged.connect(self._refocus)
        preferences.changed.connect(self._take_preferences)

    @property
    def total(self) -> int:
        return sum(map(len, vars(self._ledger).values()))

    @property
    def waiting(self) -> int:
        return len(self._ledger.waiting) if self.checker else 0

    @property
    def skipped(self) -> int:
        return len(self._ledger.skipped)

    @property
    def running(self) -> bool:
        return self.checker is not None

    @property
    def settled(self) -> bool:
        """Whether the marks are those of the text as it stands."""
        return self.running and self._planned and not self.waiting

    def use(self, checker: Checker | None) -> None:
        """Check everything again with this checker, or stop checking."""
        self.checker = checker
        self._restart()

    def cancel(self) -> None:
        """Leave the waiting sentences unchecked, until they are edited or `resume` is called."""
        self._ledger = Ledger({}, self._ledger.done, self._ledger.skipped | self._ledger.waiting)
        self._submit()

    def resume(self) -> None:
        self._ledger = Ledger(self._ledger.skipped | self._ledger.waiting, self._ledger.done)
        self._submit()

    def stop(self) -> None:
        self._pause.stop()
        self._worker.stop()
        self.checker = None

    def _restart(self) -> None:
        self._ledger = Ledger()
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
        self._dirt = widened(self._dirt, position, removed, added)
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
        document = self._editor.snapshot()
        self._worker.submit(Job(self._revision, document, self._ledger, self._dirt, self.checker, settings, memory))
        self.progressed.emit()

    def _take_plan(self, revision: int, plan: Plan, refusal: str = "") -> None:
        if revision == self._revision:
            self._ledger, self._dirt = plan.ledger, None
            self._planned, self.words, self.refusal = True, plan.words, refusal
            self._editor.marks.keep_within(plan.prose)
            self.progressed.emit()

    def _take_refusal(self, revision: int, reason: str) -> None:
        self._take_plan(revision, Plan(Ledger(), [], 0), reason)

    def _take_results(self, revision: int, sentences: list[Span], prose: list[Span], marks: list[Mark]) -> None:
        if revision == self._revision:
            self._ledger.done |= {span: self._ledger.waiting.pop(span) for span in sentences}
            self._editor.marks.renew(prose, marks)
            self.progressed.emit()

    def _fail(self, reason: str) -> None:
        if self.checker:
            self.use(None)
        self.failed.emit(reason)
