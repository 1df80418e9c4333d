"""Run a command."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from emendo import Checker, EmendoError, Memory, Rewriter, Settings, Suggestion, compare_drafts, is_set_up, set_up
from emendo.cli import reports
from emendo.cli.arguments import parse
from emendo.cli.sources import Source, read_source, with_includes
from emendo.cli.terminal import Terminal, emit
from emendo.cli.writing import write_edited
from emendo.errors import cause
from emendo.progress import Notify
from emendo.resources import mode_notes

CLEAN, SUGGESTIONS, ERROR, INTERRUPTED = 0, 1, 2, 130


def _settings(args: Namespace, notify: Notify) -> Settings:
    names = ("light", "device", "dialect", "sensitivity", "rounds")
    given = {name: value for name in names if (value := getattr(args, name, None)) is not None}
    return replace(Settings.load(notify=notify), **given)


class _Checking:
    """Checks with the writer's settings and words. The models are loaded when there is first a file for them."""

    def __init__(self, args: Namespace, terminal: Terminal) -> None:
        self._terminal, self._settings = terminal, _settings(args, terminal.notify)
        self._explain_device = args.device == "auto" and terminal.interactive

    @cached_property
    def _checker(self) -> Checker:
        terminal, light, device = self._terminal, self._settings.light, self._settings.device
        checker = Checker(light=light, device=device, progress=terminal.progress, notify=terminal.notify)
        if self._explain_device and checker.device_reason:
            terminal.notify(f"Using the CPU: {checker.device_reason}.")
        return checker

    def check(self, source: Source) -> list[Suggestion]:
        memory = Memory.load(beside=source.name, notify=self._terminal.notify)
        found = self._checker.check(
            source.document,
            settings=self._settings,
            memory=memory,
            sentences=source.sentences,
            progress=self._terminal.progress,
        )
        self._terminal.close()
        return found


def _check(args: Namespace, terminal: Terminal) -> int:
    checking, failed = _Checking(args, terminal), False
    found: list[dict[str, Any]] = []
    for source in with_includes(args.files, args.syntax):
        if isinstance(source, EmendoError):
            terminal.notify(f"emendo: {source}")
            failed = True
        else:
            found += reports.records(source.name, source.document.text, checking.check(source))
    emit(reports.as_json(found) if args.format == "json" else reports.as_text(found))
    return ERROR if failed else SUGGESTIONS if found else CLEAN


def _fix(args: Namespace, terminal: Terminal) -> int:
    write_edited(args, lambda source: _Checking(args, terminal).check(source))
    return CLEAN


def _rewrite(args: Namespace, terminal: Terminal) -> int:
    def edits(source: Source) -> list[Suggestion]:
        settings = _settings(args, terminal.notify)
        found = Rewriter().rewrite(
            source.document,
            args.mode,
            settings=settings,
            memory=Memory.load(beside=source.name, notify=terminal.notify),
            sentences=source.sentences,
            grammar=args.grammar,
            progress=terminal.progress,
            notify=terminal.notify,
        )
        terminal.close()
        if not found:
            terminal.notify(f"Nothing to rewrite. {mode_notes()[args.mode]['nothing']}")
        return found

    if args.format == "json":
        source = read_source(args.file, args.syntax)
        emit(reports.as_json(list(reports.records(source.name, source.document.text, edits(source)))))
    else:
        write_edited(args, edits)
    return CLEAN


def _align(args: Namespace, terminal: Terminal) -> int:
    old, new = read_source(args.old, args.syntax), read_source(args.new, args.syntax)
    changes = compare_drafts(old.document, new.document, progress=terminal.progress, notify=terminal.notify)
    terminal.close()
    found = list(reports.change_records(old, new, changes))
    emit(reports.as_json(found, "changes") if args.format == "json" else reports.changes_as_text(found))
    return SUGGESTIONS if found else CLEAN


def _setup(args: Namespace, terminal: Terminal) -> int:
    settings, light = _settings(args, terminal.notify), bool(args.light)
    had_writer = is_set_up()
    set_up(light=light, source=args.source, progress=terminal.progress, notify=terminal.notify)
    if not had_writer:  # else a plain `emendo fix` after `emendo setup --light` would go and download the writer
        Settings.store(light=light, notify=terminal.notify)
    checker = Checker(light=light, device=settings.device)
    mode = " in light mode" * light
    where = "the GPU" if checker.device == "cuda" else "the CPU"
    why = f" ({checker.device_reason})" * bool(checker.device_reason)
    terminal.notify(f"Emendo is ready{mode}, on {where}{why}. It needs no network from now on.")
    if args.desktop:
        from emendo.ui.launcher import add_launcher

        terminal.notify(f"Its launcher is {add_launcher()}.")
    return CLEAN


def _edit(args: Namespace, terminal: Terminal) -> int:
    from emendo.ui.start import start

    notes: list[str] = []  # for the window: a launcher has no terminal
    return start(args.file, args.syntax, args.clipboard, _settings(args, notes.append), notes)


_COMMANDS = {"check": _check, "fix": _fix, "rewrite": _rewrite, "align": _align, "setup": _setup, "edit": _edit}


def main(argv: Sequence[str] | None = None) -> int:
    args = parse(sys.argv[1:] if argv is None else argv)
    terminal = Terminal()
    try:
        return _COMMANDS[args.command](args, terminal)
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
