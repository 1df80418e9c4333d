"""Run a command."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from emendo import Checker, Document, EmendoError, Settings, apply_suggestions, is_set_up, set_up
from emendo.atomic import write_atomically
from emendo.cli import reports
from emendo.cli.arguments import parse
from emendo.cli.terminal import Terminal, emit
from emendo.errors import cause

CLEAN, SUGGESTIONS, ERROR, INTERRUPTED = 0, 1, 2, 130


def _read(file: str) -> Document:
    return Document.from_bytes(sys.stdin.buffer.read(), "standard input") if file == "-" else Document.read(file)


def _settings(args: Namespace, terminal: Terminal) -> Settings:
    given = {name: getattr(args, name) for name in ("light", "device") if getattr(args, name) is not None}
    return replace(Settings.load(notify=terminal.notify), **given)


def _checker(args: Namespace, terminal: Terminal) -> Checker:
    settings = _settings(args, terminal)
    checker = Checker(light=settings.light, device=settings.device, progress=terminal.progress, notify=terminal.notify)
    if args.device == "auto" and checker.device_reason and terminal.interactive:
        terminal.notify(f"Using the CPU: {checker.device_reason}.")
    return checker


def _check(args: Namespace, terminal: Terminal) -> int:
    checker, failed = None, False
    found: list[dict[str, Any]] = []
    for file in args.files:
        try:
            text = _read(file).text
        except EmendoError as error:
            terminal.notify(f"emendo: {error}")
            failed = True
            continue
        checker = checker or _checker(args, terminal)
        found += reports.records(file, text, checker.check(text, progress=terminal.progress))
        terminal.close()
    emit(reports.as_json(found) if args.format == "json" else reports.as_text(found))
    return ERROR if failed else SUGGESTIONS if found else CLEAN


def _fix(args: Namespace, terminal: Terminal) -> int:
    old = _read(args.file)
    suggestions = _checker(args, terminal).check(old.text, progress=terminal.progress)
    terminal.close()
    new = replace(old, text=apply_suggestions(old.text, suggestions))
    target = args.file if args.in_place else args.output
    if target and args.file != "-" and os.path.realpath(target) == os.path.realpath(args.file):
        if args.diff:
            raise EmendoError(f"{target}: the diff would overwrite the text itself")
        if _read(args.file) != old:
            raise EmendoError(f"{target}: changed while it was being checked, so it was left alone")
        if new == old:
            return CLEAN
    data = new.to_bytes()
    if args.diff:
        sides = (x.text.encode() if x.encoding.startswith("utf-16") else x.to_bytes() for x in (old, new))
        data = reports.as_diff(os.fsencode(args.file), *sides)
    if target in (None, "-"):
        emit(data)
        return CLEAN
    try:
        write_atomically(Path(target), data)
    except OSError as error:
        raise EmendoError(f"could not write {target}: {cause(error)}") from error
    return CLEAN


def _setup(args: Namespace, terminal: Terminal) -> int:
    settings, light = _settings(args, terminal), bool(args.light)
    had_writer = is_set_up()
    set_up(light=light, source=args.source, progress=terminal.progress, notify=terminal.notify)
    if not had_writer:  # else a plain `emendo fix` after `emendo setup --light` would go and download the writer
        Settings.store(light=light)
    checker = Checker(light=light, device=settings.device)
    mode = " in light mode" * light
    where = "the GPU" if checker.device == "cuda" else "the CPU"
    why = f" ({checker.device_reason})" * bool(checker.device_reason)
    terminal.notify(f"Emendo is ready{mode}, on {where}{why}. It needs no network from now on.")
    return CLEAN


def _edit(args: Namespace, terminal: Terminal) -> int:
    from emendo.ui.start import start

    return start(args.file, _settings(args, terminal))


def main(argv: Sequence[str] | None = None) -> int:
    args = parse(sys.argv[1:] if argv is None else argv)
    terminal = Terminal()
    try:
        return {"check": _check, "fix": _fix, "setup": _setup, "edit": _edit}[args.command](args, terminal)
    except KeyboardInterrupt:
        terminal.notify("emendo: interrupted")
        return INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has seen enough; keep Python's last flush quiet too
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return ERROR
    except (EmendoError, OSError, MemoryError) as error:
        terminal.notify(f"emendo: {cause(error)}")
        return ERROR
    finally:
        terminal.close()
