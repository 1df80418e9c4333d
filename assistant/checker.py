"""Check a text: sentences in, suggestions out."""

import threading
from collections import OrderedDict
from collections.abc import Iterable

from emendo.correction.finding import THRESHOLDS, Finding
from emendo.document import Document
from emendo.formats.sentence import Sentence
from emendo.install.store import prepare
from emendo.memory import Memory
from emendo.progress import Notify, Progress, silent
from emendo.settings import DEVICES, Settings
from emendo.suggestion import Suggestion

_REMEMBERED = 20_000  # sentences
_SAMPLE = 100_000  # characters, by which to tell the writer's kind of apostrophe


def apostrophe_of(document: Document) -> str:
    curly, straight = (sum(map(document.text[:_SAMPLE].count, marks)) for marks in ("’“", "'\""))
    return "’" if curly > straight or (document.syntax == "docx" and not straight) else "'"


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
        self._cache: OrderedDict[tuple[str, float, int], list[Finding]] = OrderedDict()
        self._lock = threading.Lock()

    def _findings(self, sentences: Iterable[str], settings: Settings, progress: Progress) -> dict[str, list[Finding]]:
        wanted, how = dict.fromkeys(sentences), (THRESHOLDS[settings.sensitivity], settings.rounds)
        with self._lock:
            found = {each: self._cache[each, *how] for each in wanted if (each, *how) in self._cache}
            found.update(self._corrector.correct([each for each in wanted if each not in found], *how, progress))
            for sentence, findings in found.items():
                self._cache[sentence, *how] = findings
                self._cache.move_to_end((sentence, *how))
            while len(self._cache) > _REMEMBERED:
                self._cache.popitem(last=False)
        return found

    def check(
        self,
        text: str | Document,
        *,
        settings: Settings | None = None,
        memory: Memory | None = None,
        sentences: Iterable[Sentence] | None = None,
        progress: Progress = silent,
    ) -> list[Suggestion]:
        """The suggestions for a document or a plain text, in order and never overlapping.

        Nothing stored is read unless it is passed in. `sentences`, some of the document's, limits the check to those.
        """
        from emendo.advice import Adviser

        document = Document(text) if isinstance(text, str) else text
        settings = settings or Settings()
        chosen = document.sentences() if sentences is None else list(sentences)
        found = self._findings((sentence.text for sentence in chosen), settings, progress)
        adviser = Adviser(settings, memory or Memory(), apostrophe_of(document))
        suggestions = (each for sentence in chosen for each in adviser.advise(sentence, found[sentence.text]))
        return sorted(suggestions, key=lambda suggestion: (suggestion.start, suggestion.end))
