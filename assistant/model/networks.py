"""Load the networks on the CPU or a GPU."""

import ctypes
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

import ctranslate2
import numpy as np

from emendo.errors import EmendoError, cause
from emendo.model.batching import Threads
from emendo.model.inputs import rewriter_source
from emendo.model.rephraser import Rephraser
from emendo.model.tagger import Tagger
from emendo.model.writer import Writer
from emendo.progress import Notify
from emendo.words import split_words

Model = TypeVar("Model")


@dataclass(frozen=True)
class Networks:
    tagger: Tagger
    writer: Writer | None
    workers: int  # batches that can run at once
    device: str
    reason: str = ""  # why `auto` took the CPU


def cpu_threads() -> Threads:
    """Up to four cores, or OMP_NUM_THREADS. Two batches on a core each go much faster than one batch on both."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    cores = int(asked) if asked.isdecimal() and int(asked) else min(4, usable)
    return Threads(cores, 1) if cores < 4 else Threads(cores // 2, 2)


def _threads(device: str) -> Threads:
    return cpu_threads() if device == "cpu" else Threads(1, 1)


def _load(folders: dict[str, Path], device: str, reason: str = "") -> Networks:
    threads = _threads(device)
    writer = Writer(folders["writer"], device, threads) if "writer" in folders else None
    return Networks(Tagger(folders["tagger"], device, threads), writer, threads.batches, device, reason)


def _preload_cublas() -> None:
    """The `cuda` extra's libraries lie where the system's loader does not look; once loaded, they are found by name."""
    spec = find_spec("nvidia")
    names = ("bin/cublasLt64_12.dll", "bin/cublas64_12.dll")
    if sys.platform != "win32":
        names = ("lib/libcublasLt.so.12", "lib/libcublas.so.12")
    for folder in (spec and spec.submodule_search_locations) or ():
        for name in names:
            with suppress(OSError):
                ctypes.CDLL(str(Path(folder, "cublas", name)))


def _warm_up(networks: Networks) -> None:
    """A missing library shows only at the first inference."""
    words = split_words("He go home.")
    if not np.isfinite(networks.tagger.read([words])[0].wrong).all():
        raise RuntimeError("the tagger gave no numbers")
    if networks.writer and not networks.writer.write([words], [[range(1, 2)]])[0]:
        raise RuntimeError("the writer gave no words")


def _on_device(
    load: Callable[[str, str], Model], warm_up: Callable[[Model], None], device: str, notify: Notify
) -> Model:
    """`load` is given the device, and the reason why it is not CUDA."""
    reason = ""
    if device != "cpu":
        reason = "no CUDA device was found"
        if ctranslate2.get_cuda_device_count():
            try:
                _preload_cublas()
                model = load("cuda", "")
                warm_up(model)
                return model
            except (RuntimeError, ValueError) as error:
                reason = f"the warm-up failed: {cause(error)}"
                if "cublas" in reason.lower():
                    reason += " (Emendo's `cuda` extra brings this library)"
                if device == "auto":
                    notify(f"Using the CPU, not CUDA: {reason}.")
        if device == "cuda":
            raise EmendoError(f"cannot use CUDA: {reason}")
    try:
        return load("cpu", reason)
    except (RuntimeError, ValueError, MemoryError) as error:
        raise EmendoError(f"could not load the models: {cause(error)}") from error


def load_networks(folders: dict[str, Path], device: str, notify: Notify) -> Networks:
    return _on_device(partial(_load, folders), _warm_up, device, notify)


def load_rephraser(folder: Path, device: str, notify: Notify) -> Rephraser:
    def warm_up(rephraser: Rephraser) -> None:
        if not rephraser.drafts([rewriter_source("formal", "We can't go.")], 1)[0]:
            raise RuntimeError("the rewriter gave no words")

    return _on_device(lambda chosen, _: Rephraser(folder, chosen, _threads(chosen)), warm_up, device, notify)
