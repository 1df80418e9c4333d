"""Find a base model's files, in a folder or on the hub. This is the only module that opens a connection."""

import hashlib
import os
from pathlib import Path
from typing import Any

from emendo.errors import EmendoError, cause
from emendo.model.bases import Base
from emendo.progress import Progress


class NotInFolder(EmendoError):
    pass


def _is_intact(path: Path, size: int, digest: str) -> bool:
    if not path.is_file() or path.stat().st_size != size:
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == digest


def find_in_folder(base: Base, folder: Path) -> dict[str, Path]:
    """The base's files, at any depth under `folder`. They are known by their checksums."""
    found = {}
    for name, expected in base.files.items():
        path = next((path for path in folder.rglob(name) if _is_intact(path, *expected)), None)
        if path is None:
            raise NotInFolder(
                f"{folder} has no intact {name} of {base.repository} at revision {base.revision[:7]}, "
                "nor a model set up by this version of Emendo"
            )
        found[name] = path
    return found


def _hub() -> Any:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_XET", "1")  # plain HTTPS, which our progress callback can cancel
    import huggingface_hub

    return huggingface_hub


def _cached(base: Base, name: str) -> Path | None:
    path = _hub().try_to_load_from_cache(base.repository, name, revision=base.revision)
    return Path(path) if isinstance(path, str) else None


def bytes_to_download(base: Base) -> int:
    return sum(size for name, (size, _) in base.files.items() if not _cached(base, name))


def cache_folder() -> Path:
    return Path(_hub().constants.HF_HUB_CACHE)


class _Stopped(BaseException):
    """Carries the progress callback's own exception past the hub's handlers and ours."""


def _download(base: Base, name: str, progress: Progress, again: bool) -> Path:
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(initial=options.get("initial", 0), disable=True)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            try:
                progress(f"Downloading {base.repository}", int(self.n), base.files[name][0])
            except Exception as error:
                raise _Stopped from error

    hub = _hub()
    hub.logging.set_verbosity_error()
    try:
        options = {"revision": base.revision, "token": False, "force_download": again, "tqdm_class": Bar}
        return Path(hub.hf_hub_download(base.repository, name, **options))
    except _Stopped as stop:
        raise stop.__cause__ or stop from None
    except Exception as error:  # the hub's client raises many kinds, and they change with its version
        reason = cause(error.__cause__ or error).rstrip(".")
        raise EmendoError(
            f"could not download {base.repository}: {reason}. With no network, use `emendo setup --from FOLDER`"
        ) from error


def fetch(base: Base, progress: Progress) -> dict[str, Path]:
    """The base's files from the hub's cache. Only what is missing or damaged is downloaded."""
    found = {}
    for name, expected in base.files.items():
        path = _cached(base, name)
        if path is None or not _is_intact(path, *expected):
            path = _download(base, name, progress, again=path is not None)
            if not _is_intact(path, *expected):
                raise EmendoError(f"{name} of {base.repository} arrived damaged; run `emendo setup` to try again")
        found[name] = path
    return found
