"""The thread that checks. It works on a snapshot of the text, and never touches a widget."""

import threading
import time
from dataclasses import dataclass
from heapq import nsmallest

from PySide6.QtCore import QObject, Signal

from emendo import Checker, Document, EmendoError, Memory, Sentence, Settings
from emendo.progress import watched
from emendo.ui.ledger import Dirt, Ledger, Span
from emendo.ui.marks import mark_for
from emendo.ui.positions import Positions
from emendo.ui.priority import give_way

# Sentences in a batch: the one being edited, its paragraph, what is visible, the rest.
# A new edit waits for at most one batch.
_BATCHES = (1, 4, 6, 12)
_TYPING = 2.0  # seconds after an edit in which sentences go one at a time, on one core, so that a key finds one free
_HUGE = 5000  # characters
_HANDOVER = 0.008  # seconds in which the window has the interpreter to itself, to take what was sent


@dataclass(frozen=True)
class Job:
    revision: int
    document: Document
    ledger: Ledger  # as it was before the edits of `dirt`
    dirt: Dirt | None
    checker: Checker | None
    settings: Settings
    memory: Memory


@dataclass(frozen=True)
class Plan:
    ledger: Ledger
    prose: list[Span]  # where marks may be, in order
    words: int


@dataclass(frozen=True)
class Focus:
    cursor: int = 0
    paragraph: Span = (0, 0)
    visible: Span = (0, 0)

    def urgency(self, sentence: Span) -> tuple[int, int]:
        start, end = sentence
        if end < self.visible[0] or start > self.visible[1]:
            return 3, abs(start - self.visible[0])
        if start <= self.paragraph[1] and self.paragraph[0] <= end:
            return int(not start <= self.cursor <= end + 1), abs(start - self.cursor)
        return 2, start


class _Outdated(Exception):
    pass


def _count_words(sentence: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in sentence.split())


class Worker(QObject):
    planned = Signal(int, object)  # revision, plan
    checked = Signal(int, object, object, object)  # revision, sentences, their prose, their marks
    refused = Signal(int, str)  # the text is past a limit
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.focus = Focus()
        self._job: Job | None = None
        self._words: dict[str, int] = {}  # in each sentence of the last job
        self._wake = threading.Event()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="checker", daemon=True)
        self._thread.start()

    def submit(self, job: Job | None) -> None:
        """Give up the job in hand, and start on this one."""
        self._job = job
        if job or self._stopping:
            self._wake.set()

    def stop(self) -> None:
        self._stopping = True
        self.submit(None)
        self._thread.join()

    def _run(self) -> None:
        give_way()
        while not self._stopping:
            self._wake.wait()
            self._wake.clear()
            try:
                if job := self._job:
                    self._check(job)
            except _Outdated:
                pass
            except Exception as error:  # whatever the model does, editing goes on
                self.failed.emit(str(error) or type(error).__name__)

    def _check(self, job: Job) -> None:
        def keep_going(*_: object) -> None:
            if self._job is not job:
                raise _Outdated

        def prose(sentence: Sentence) -> list[Span]:
            keep_going()
            return [positions.span(*span) for span in sentence.spans]

        calm = time.monotonic() + (_TYPING if job.dirt else 0)
        text, positions = job.document.text, Positions(job.document.text)
        try:
            parts = [(each, prose(each)) for each in job.document.sentences(progress=keep_going)]
        except EmendoError as error:
            self.refused.emit(job.revision, str(error))
            return
        sentences = {(spans[0][0], spans[-1][1]): each for each, spans in parts}
        hashes = {span: hash(each) for span, each in watched(sentences.items(), keep_going, "", 0, 0)}
        ledger = job.ledger.carried_over(job.dirt, hashes)
        keep_going()
        waiting = set(ledger.waiting)
        self._words = {x.text: self._words.get(x.text) or _count_words(x.text) for x in sentences.values()}
        words = sum(self._words[each.text] for each in sentences.values())
        self.planned.emit(job.revision, Plan(ledger, sorted(span for _, spans in parts for span in spans), words))
        while waiting and job.checker:
            time.sleep(_HANDOVER)
            keep_going()
            urgency = self.focus.urgency
            batch = nsmallest(max(_BATCHES), waiting, key=urgency)
            tier = urgency(batch[0])[0]
            size = _BATCHES[tier] if time.monotonic() >= calm else 1
            batch = [span for span in batch[:size] if urgency(span)[0] == tier]
            chosen = [sentences[span] for span in batch]
            # An outdated batch is finished unless it is huge: the checker remembers it for the next job.
            progress = keep_going if sum(len(each.text) for each in chosen) > _HUGE else lambda *_: None
            found = job.checker.check(
                job.document, settings=job.settings, memory=job.memory, sentences=chosen, progress=progress
            )
            marks = [mark_for(text, each, positions) for each in found]
            self.checked.emit(job.revision, batch, [span for each in chosen for span in prose(each)], marks)
            waiting.difference_update(batch)
