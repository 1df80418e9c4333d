"""The thread that checks. It works on a snapshot of the text, and never touches a widget."""

import threading
from dataclasses import dataclass
from heapq import nsmallest

from PySide6.QtCore import QObject, Signal

from emendo import Checker, Suggestion, find_sentences
from emendo.ui.marks import Mark
from emendo.ui.positions import Positions

Span = tuple[int, int]
# Sentences in a batch: the one being edited, its paragraph, what is visible, the rest.
# A new edit waits for at most one batch.
_BATCHES = (1, 4, 6, 12)
_CONTEXT = 3  # words on each side


@dataclass(frozen=True)
class Job:
    revision: int
    text: str
    settled: frozenset[Span]  # sentences that need no check
    checker: Checker


@dataclass(frozen=True)
class Focus:
    cursor: int = 0
    paragraph: Span = (0, 0)
    visible: Span = (0, 0)

    def urgency(self, sentence: Span) -> tuple[int, int]:
        start, end = sentence
        edited, visible = (start <= b and a <= end for a, b in (self.paragraph, self.visible))
        if edited and visible:
            return int(not start <= self.cursor <= end + 1), abs(start - self.cursor)
        return (2, start) if visible else (3, abs(start - self.visible[0]))


class _Outdated(Exception):
    pass


def _mark(text: str, sentences: list[Span], suggestion: Suggestion, positions: Positions) -> Mark:
    start, end = suggestion.start, suggestion.end
    first, last = next((a, b) for a, b in sentences if a <= start and end <= b)
    before = " ".join(text[max(first, start - 80) : start].split()[-_CONTEXT:])
    after = " ".join(text[end : min(last, end + 80)].split()[:_CONTEXT])
    return Mark(*positions.span(start, end), suggestion, text[start:end], before, after)


class Worker(QObject):
    planned = Signal(int, object)  # revision, every sentence
    checked = Signal(int, object, object)  # revision, sentences, their marks
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.focus = Focus()
        self._job: Job | None = None
        self._wake = threading.Event()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="checker", daemon=True)
        self._thread.start()

    def submit(self, job: Job | None) -> None:
        """Give up the job in hand, and start on this one."""
        self._job = job
        self._wake.set()

    def stop(self) -> None:
        self._stopping = True
        self.submit(None)
        self._thread.join()

    def _run(self) -> None:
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

        positions = Positions(job.text)
        sentences = {positions.span(*span): span for span in find_sentences(job.text)}
        self.planned.emit(job.revision, list(sentences))
        waiting = sentences.keys() - job.settled
        while waiting:
            keep_going()
            urgency = self.focus.urgency
            batch = nsmallest(max(_BATCHES), waiting, key=urgency)
            tier = urgency(batch[0])[0]
            batch = [sentence for sentence in batch[: _BATCHES[tier]] if urgency(sentence)[0] == tier]
            spans = [sentences[sentence] for sentence in batch]
            found = job.checker.check(job.text, sentences=spans, progress=keep_going)
            self.checked.emit(job.revision, batch, [_mark(job.text, spans, each, positions) for each in found])
            waiting.difference_update(batch)
