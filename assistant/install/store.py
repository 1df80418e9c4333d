"""The folder of set-up models. A model is built beside its place and renamed into it, so it is whole or absent."""

import os
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from emendo.errors import EmendoError, cause
from emendo.folders import models_folder, weights_folder
from emendo.install import manifest, sources
from emendo.model.bases import ALIGNER, REWRITER, TAGGER, WRITER, Base
from emendo.progress import Notify, Progress, silent

_LAYOUT = 1  # raise it when `convert` writes something else, and models are built again


def _bases(light: bool) -> tuple[Base, ...]:
    return (TAGGER,) if light else (TAGGER, WRITER)


def _adapter(base: Base) -> Path:
    return weights_folder() / f"{base.role}.safetensors"


def _place(base: Base) -> Path:
    """Named for all that goes into the model, so that a new adapter is never mistaken for the old."""
    try:
        recipe = f"{_LAYOUT} {base.revision} {manifest.checksum(_adapter(base))}"
    except OSError as error:
        raise EmendoError(f"cannot read {_adapter(base)}: {cause(error)}; install Emendo again") from error
    return models_folder() / f"{base.role}-{zlib.crc32(recipe.encode()):08x}"


def _amount(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 950e6 else f"{max(size / 1e6, 1):.0f} MB"


def _require_space(folder: Path, size: int) -> None:
    free = shutil.disk_usage(next(path for path in (folder, *folder.absolute().parents) if path.exists())).free
    if free < size:
        raise EmendoError(
            f"not enough disk space for {folder}: set-up needs {_amount(size)}, and {_amount(free)} is free"
        )


@contextmanager
def _alone(progress: Progress) -> Iterator[None]:
    lock = FileLock(models_folder() / "setup.lock")
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.2)
        except Timeout:
            progress("Waiting for another Emendo to finish setting up", 0, 0)
    try:
        yield
    finally:
        lock.release()


def _convert(base: Base, files: dict[str, Path], out: Path, progress: Progress) -> None:
    arguments = [_adapter(base), out, files["config.json"], files["tokenizer.json"], files["model.safetensors"]]
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "emendo.install.convert", base.role, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as process:
        try:
            output = None
            while output is None:
                progress(f"Building the {base.role}", 0, 0)
                with suppress(subprocess.TimeoutExpired):
                    output = process.communicate(timeout=0.2)[1]
        finally:
            process.kill()
    if process.returncode:
        lines = output.decode("utf-8", "replace").strip().splitlines()
        reason = lines[-1] if lines else "the process was killed, perhaps for want of memory"
        raise EmendoError(f"could not build the {base.role}: {reason}")


def _build(base: Base, place: Path, source: Path | None, progress: Progress) -> None:
    work = Path(tempfile.mkdtemp(prefix="unfinished-", dir=place.parent))
    try:
        progress(f"Looking for the {base.role}", 0, 0)
        out = work / place.name
        copies = [source, *source.rglob(place.name)] if source else []
        if ready := next((copy for copy in copies if copy.name == place.name and manifest.is_intact(copy)), None):
            shutil.copytree(ready, out, copy_function=shutil.copyfile)
            out.chmod(0o755)  # the copy may come from a read-only disk
        else:
            out.mkdir()
            _convert(
                base, sources.find_in_folder(base, source) if source else sources.fetch(base, progress), out, progress
            )
            manifest.seal(out)
        if place.exists():
            place.rename(work / "damaged")
        out.rename(place)
    finally:
        shutil.rmtree(work, ignore_errors=True)
    for earlier in set(place.parent.glob(f"{base.role}-*")) - {place}:
        shutil.rmtree(earlier, ignore_errors=True)


def _announce(bases: Sequence[Base], source: Path | None, notify: Notify) -> None:
    download = 0 if source else sum(map(sources.bytes_to_download, bases))
    built = sum(base.built_size for base in bases)
    _require_space(models_folder(), built)
    if download:
        _require_space(sources.cache_folder(), download + built)
        notify(f"Emendo downloads {_amount(download)} of models, once, and builds {_amount(built)} more from them.")
    else:
        notify(f"Emendo builds {_amount(built)} of models, once, from files on this computer.")


def _prepare(bases: Sequence[Base], source: Path | None, progress: Progress, notify: Notify) -> dict[str, Path]:
    places = {base: _place(base) for base in bases}
    if not all(map(manifest.is_intact, places.values())):
        try:
            models_folder().mkdir(parents=True, exist_ok=True)
            with _alone(progress):
                for leftover in models_folder().glob("unfinished-*"):
                    shutil.rmtree(leftover, ignore_errors=True)
                wanted = [base for base, place in places.items() if not manifest.is_intact(place)]
                for base in wanted:
                    if places[base].exists():
                        notify(f"The {base.role} model is damaged, and is being repaired.")
                if wanted:
                    _announce(wanted, source, notify)
                for base in wanted:
                    _build(base, places[base], source, progress)
        except OSError as error:
            raise EmendoError(f"could not set up the models in {models_folder()}: {cause(error)}") from error
    return {base.role: place for base, place in places.items()}


def prepare(light: bool, source: Path | None, progress: Progress, notify: Notify) -> dict[str, Path]:
    """The folder of each of the corrector's models, by role. Missing and damaged ones are built first."""
    return _prepare(_bases(light), source, progress, notify)


def prepare_aligner(source: Path | None, progress: Progress, notify: Notify) -> Path:
    return _prepare([ALIGNER], source, progress, notify)[ALIGNER.role]


def prepare_rewriter(progress: Progress, notify: Notify) -> dict[str, Path]:
    return _prepare([ALIGNER, REWRITER], None, progress, notify)


def set_up(
    *, light: bool = False, source: Path | str | None = None, progress: Progress = silent, notify: Notify = silent
) -> None:
    """Build the models that are missing or damaged: from the folder `source` if given, else from the hub."""
    if source is not None and not Path(source).is_dir():
        raise EmendoError(f"{source}: no such folder")
    prepare(light, None if source is None else Path(source), progress, notify)
    if source is not None and not light:  # otherwise these wait until needed, but the folder may be gone by then
        for base, use in ((ALIGNER, "comparing drafts"), (REWRITER, "rewriting")):
            try:
                _prepare([base], Path(source), progress, notify)
            except sources.NotInFolder:
                notify(f"{source} has no {base.role}, so {use} will need a download, or another folder.")


def is_set_up(*, light: bool = False) -> bool:
    """Whether the models have been built. Damage is looked for only when they load."""
    return all(_place(base).is_dir() for base in _bases(light))
