"""What Emendo has learned from the writer: their words, and the suggestions that they rejected."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from emendo.document import Document
from emendo.errors import EmendoError
from emendo.progress import Notify, silent
from emendo.stored import Stored, StoredFile, are_strings
from emendo.suggestion import Suggestion

PROJECT_LISTS = ("emendo-words.txt", ".emendo-words.txt")


def _are_rejections(stored: Stored) -> bool:
    rejections = stored.get("rejections", {})
    return isinstance(rejections, dict) and all(are_strings(x) and len(x) >= 2 for x in rejections.values())


_DICTIONARY = StoredFile("dictionary", 1, lambda stored: are_strings(stored.get("words", [])))
_REJECTIONS = StoredFile("rejections", 1, _are_rejections)


def _project_list(file: Path, notify: Notify) -> tuple[Path | None, frozenset[str]]:
    """The nearest list in the file's folder or above it."""
    try:
        places = (folder / name for folder in file.resolve().parents for name in PROJECT_LISTS)
        if path := next(filter(Path.is_file, places), None):
            lines = Document.read(path).text.splitlines()
            return path, frozenset(word for line in lines for word in line.partition("#")[0].split())
    except (EmendoError, OSError) as error:
        notify(f"The project's word list was not read: {error}.")
    return None, frozenset()


@dataclass(frozen=True, kw_only=True)
class Memory:
    """A snapshot. The class methods change what is on disk, and leave the rest as other windows have it."""

    words: frozenset[str] = frozenset()
    rejections: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # fingerprint: tag and date
    project_list: Path | None = None
    project_words: frozenset[str] = frozenset()

    @classmethod
    def load(cls, *, beside: Path | str | None = None, notify: Notify = silent) -> "Memory":
        """With `beside`, a file's path, the word list of that file's project is read too."""
        path, project_words = _project_list(Path(beside), notify) if beside else (None, frozenset[str]())
        return cls(
            words=frozenset(_DICTIONARY.read(notify).get("words", ())),
            rejections={key: (x[0], x[1]) for key, x in _REJECTIONS.read(notify).get("rejections", {}).items()},
            project_list=path,
            project_words=project_words,
        )

    @classmethod
    def store_words(cls, *, add: Iterable[str] = (), remove: Iterable[str] = (), notify: Notify = silent) -> None:
        _DICTIONARY.update(lambda old: {"words": sorted({*old.get("words", ()), *add} - {*remove})}, notify)

    @classmethod
    def store_rejections(
        cls, *, add: Iterable[Suggestion] = (), remove: Iterable[str] = (), notify: Notify = silent
    ) -> None:
        """`remove` takes fingerprints."""
        new = {suggestion.fingerprint: [suggestion.tag, date.today().isoformat()] for suggestion in add}
        gone = set(remove)

        def change(old: Stored) -> Stored:
            return {"rejections": {key: x for key, x in (old.get("rejections", {}) | new).items() if key not in gone}}

        _REJECTIONS.update(change, notify)
