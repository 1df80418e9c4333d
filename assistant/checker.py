"""Check a text: sentences in, suggestions out."""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from emendo.correction.placing import place
from emendo.explanations import explain
from emendo.install.store import prepare
from emendo.progress import Notify, Progress, silent
from emendo.sentences import find_sentences
from emendo.settings import DEVICES
from emendo.suggestion import Suggestion
from emendo.words import split_words

if TYPE_CHECKING:
    from emendo.correction.corrector import Finding

_REMEMBERED = 20_000  # sentences


def _suggestions(sentence: str, offset: int, findings: "list[Finding]", apostrophe: str) -> Iterator[Suggestion]:
    words = split_words(sentence)
    for finding in findings:
        best, *others = (place(sentence, words, edit, apostrophe) for edit in finding.edits)
        if best:
            start, end, new = best
            replacements = (new, *(other[2] for other in others if other and other[:2] == (start, end)))
            message = explain(finding.tag, sentence[start:end], new)
            yield Suggestion(
                offset + start, offset + end, finding.tag, replacements, round(finding.confidence, 3), message
            )


class Checker:
    """The loaded models. They are set up first if need be, which is the only time that the network is used.

    `light` leaves the writer out. `device` is "auto", "cpu" or "cuda"; afterwards the attribute `device` is
    the one in use, and `device_reason` says why "auto" took the CPU. Threads may share a checker.
    """

    def __init__(
        self, *, light: bool = False, device: str = "auto", progress: Progress = silent, notify: Notify = silent
    ) -> None:
        if device not in DEVICES:
            raise ValueError(f"device must be one of {', '.join(DEVICES)}, not {device!r}")
        # Imported here, so that the window and --help do not wait for CTranslate2.
        from emendo.correction.corrector import Corrector
        from emendo.model.networks import load_networks

        networks = load_networks(prepare(light, None, progress, notify), device, notify)
        self.device: str = networks.device
        self.device_reason: str = networks.reason
        self._corrector = Corrector(networks)
        self._cache: OrderedDict[str, list[Finding]] = OrderedDict()
        self._lock = threading.Lock()

    def check(
        self, text: str, *, sentences: Iterable[tuple[int, int]] | None = None, progress: Progress = silent
    ) -> list[Suggestion]:
        """The suggestions for plain text, in order and never overlapping.

        `sentences`, some of the spans that `find_sentences(text)` gives, limits the check to those.
        """
        spans = sorted(find_sentences(text) if sentences is None else sentences)
        apostrophe = "’" if sum(map(text.count, "’“")) > sum(map(text.count, "'\"")) else "'"
        wanted = dict.fromkeys(text[start:end] for start, end in spans)
        with self._lock:
            found = {sentence: self._cache[sentence] for sentence in wanted if sentence in self._cache}
            found.update(self._corrector.correct([sentence for sentence in wanted if sentence not in found], progress))
            for sentence, findings in found.items():
                self._cache[sentence] = findings
                self._cache.move_to_end(sentence)
            while len(self._cache) > _REMEMBERED:
                self._cache.popitem(last=False)
        return [
            suggestion
            for start, end in spans
            if (findings := found[text[start:end]])
            for suggestion in _suggestions(text[start:end], start, findings, apostrophe)
        ]
