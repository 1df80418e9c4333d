"""Recovery copies on disk. Each window has a folder and holds its lock; a folder that can be locked was left behind."""

import json
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from emendo import Document, data_folder

_VERSION = 1


@dataclass(frozen=True)
class Draft:
    text: str
    path: str  # "" if untitled
    syntax: str
    digest: str  # SHA-256 of the file that the text was an edit of


def _folder() -> Path:
    return data_folder() / "recovery"


class Slot:
    def __init__(self, name: str = "") -> None:
        self.file = _folder() / (name or secrets.token_hex(8)) / "draft.json"
        self._lock = FileLock(self.file.parent.with_suffix(".lock"), timeout=0, thread_local=False)

    def take(self) -> None:
        if not self._lock.is_locked:
            _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire()

    def write(self, draft: Draft) -> None:
        self.take()
        self.file.parent.mkdir(mode=0o700, exist_ok=True)
        Document(json.dumps({"version": _VERSION} | asdict(draft))).write(self.file)

    def read(self) -> Draft:
        stored = json.loads(self.file.read_bytes())
        draft = Draft(*(stored[name] for name in Draft.__dataclass_fields__))
        if not all(isinstance(value, str) for value in vars(draft).values()):
            raise ValueError("not a draft")
        if draft.syntax != "docx":
            Document(syntax=draft.syntax)
        return draft

    def release(self) -> None:
        self._lock.release()

    def remove(self) -> None:
        shutil.rmtree(self.file.parent, ignore_errors=True)
        self.release()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()


def left_behind(notify: Callable[[str], None]) -> Iterator[tuple[Slot, Draft]]:
    """The drafts of windows that did not close, each locked so that no other window offers it."""
    for folder in _folder().glob("*"):
        if folder.suffix or not folder.is_dir():
            continue
        slot = Slot(folder.name)
        try:
            slot.take()
            yield slot, slot.read()
        except Timeout:
            continue
        except FileNotFoundError:
            slot.remove()
        except OSError as error:
            notify(f"Could not read the recovery copy {slot.file}: {error.strerror}.")
        except (ValueError, KeyError, TypeError):
            with suppress(OSError):
                aside = folder.rename(folder.with_suffix(".damaged"))
                notify(f"A recovery copy was damaged. What is left of it is in {aside}.")
                slot.remove()
