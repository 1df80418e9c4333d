"""Rewrite a text on request: sentences in, explained edits out."""

import ctypes
import sys
import threading
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TYPE_CHECKING

from emendo.checker import Checker, apostrophe_of
from emendo.document import Document
from emendo.errors import EmendoError, cause
from emendo.formats.sentence import Sentence, joined
from emendo.install.store import prepare_rewriter
from emendo.memory import Memory
from emendo.progress import Notify, Progress, silent
from emendo.resources import mode_notes
from emendo.settings import Settings
from emendo.suggestion import Suggestion, apply_suggestions

if TYPE_CHECKING:
    from emendo.rewriting.learned import Learned

_IDLE = 120.0  # seconds without a rewrite, after which the models are let go
_AT_ONCE = 48  # sentences, between two reports of progress
_WITH_GRAMMAR = ("shorten", "formal")


def _pairs(document: Document, sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """A paragraph's first sentence with its second, its third with its fourth. In a .docx a line is a paragraph."""
    waiting = None
    for sentence in sentences:
        pair = waiting and joined(waiting, sentence, document.text)
        if pair and not (document.syntax == "docx" and "\n" in pair.text):
            yield pair
            waiting = None
        else:
            waiting = sentence


def _corrected(drafts: list[str], checker: Checker, settings: Settings, memory: Memory | None) -> list[str]:
    starts = list(accumulate((len(draft) + 2 for draft in drafts), initial=0))
    fixes: list[list[Suggestion]] = [[] for _ in drafts]
    for fix in checker.check("\n\n".join(drafts), settings=settings, memory=memory):
        number = bisect_right(starts, fix.start) - 1
        if fix.automatic:
            fixes[number].append(replace(fix, start=fix.start - starts[number], end=fix.end - starts[number]))
    return list(map(apply_suggestions, drafts, fixes))


def _return_memory() -> None:
    """glibc keeps what is freed, 350 MB for each load, until it is asked for it. Other systems lack the call."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


class Rewriter:
    """What a mode needs is built and loaded when it is first used, and let go after two idle minutes."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._learned: dict[str, Learned] = {}  # by device
        self._checkers: dict[tuple[bool, str], Checker] = {}
        self._timer: threading.Timer | None = None

    def _load(self, device: str, progress: Progress, notify: Notify) -> "Learned":
        from emendo.model.aligner import Aligner
        from emendo.model.networks import load_rephraser
        from emendo.rewriting.learned import Learned

        if device not in self._learned:
            folders = prepare_rewriter(progress, notify)
            rephraser = load_rephraser(folders["rewriter"], device, notify)
            self._learned = {device: Learned(rephraser, Aligner(folders["aligner"]))}
        return self._learned[device]

    def _checker(self, settings: Settings, progress: Progress, notify: Notify) -> Checker:
        key = light, device = settings.light, settings.device
        if key not in self._checkers:
            self._checkers = {key: Checker(light=light, device=device, progress=progress, notify=notify)}
        return self._checkers[key]

    def _unload(self) -> None:
        with self._lock:
            if self._timer is threading.current_thread():
                self._learned, self._checkers = {}, {}
                _return_memory()

    def _unload_later(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(_IDLE, self._unload)
        self._timer.daemon = True
        self._timer.start()

    def rewrite(
        self,
        text: str | Document,
        mode: str,
        *,
        settings: Settings | None = None,
        memory: Memory | None = None,
        sentences: Iterable[Sentence] | None = None,
        grammar: bool | None = None,
        checker: Checker | None = None,
        progress: Progress = silent,
        notify: Notify = silent,
    ) -> list[Suggestion]:
        """The edits, in order and never overlapping; none where nothing better was found.

        `grammar` says whether a learned mode's result is corrected too; `checker` saves loading one for that.
        """
        if mode not in mode_notes():
            raise ValueError(f"mode must be one of {', '.join(mode_notes())}, not {mode!r}")
        document, how = Document(text) if isinstance(text, str) else text, settings or Settings()
        chosen = document.sentences(progress=progress) if sentences is None else list(sentences)

        def polish(drafts: list[str]) -> list[str]:
            if not drafts or not (mode in _WITH_GRAMMAR if grammar is None else grammar):
                return drafts
            return _corrected(drafts, checker or self._checker(how, progress, notify), how, memory)

        def edits(some: Sequence[Sentence]) -> list[Suggestion]:
            if mode == "spoken":
                from emendo.rewriting.reading_aloud import spoken_edits

                return [edit for sentence in some for edit in spoken_edits(sentence, how)]
            with self._lock:
                try:
                    return self._load(how.device, progress, notify).rewrite(mode, some, apostrophe, polish)
                except (RuntimeError, MemoryError) as error:
                    raise EmendoError(f"could not rewrite: {cause(error)}") from error
                finally:
                    self._unload_later()

        chosen = sorted(_pairs(document, chosen) if mode == "fuse" else chosen, key=lambda each: len(each.text))
        apostrophe, found = apostrophe_of(document), []
        for done in range(0, len(chosen), _AT_ONCE):
            progress("Rewriting", done, len(chosen))
            found += edits(chosen[done : done + _AT_ONCE])
        return sorted(found, key=lambda suggestion: (suggestion.start, suggestion.end))
