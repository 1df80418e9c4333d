"""The commands and their options."""

import argparse
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from emendo.settings import DEVICES

_COMMANDS = """commands:
  emendo [FILE]         open the editor
  emendo check FILE...  list suggestions
  emendo fix FILE       print the corrected text
  emendo setup          download and build the models now

`emendo COMMAND --help` says more."""


def _shared() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="emendo", add_help=False, allow_abbrev=False)
    parser.add_argument(
        "--light",
        action=argparse.BooleanOptionalAction,
        help="use the tagger and speller alone: a third of the download, and faster",
    )
    parser.add_argument("--device", choices=DEVICES, help="auto takes CUDA if it works, and else the CPU")
    return parser


def _parser(command: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"emendo {command}".strip(),
        description=description,
        parents=[_shared()],
        allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.set_defaults(command=command or "edit")
    return parser


def _parsers() -> dict[str, argparse.ArgumentParser]:
    edit = _parser("", "A writing assistant whose model runs on this computer.")
    edit.epilog = _COMMANDS
    edit.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a text file to open in the editor")
    edit.add_argument("--version", action="version", version=f"emendo {version('emendo')}")

    check = _parser("check", "List suggestions. Exits 0 when clean, 1 with suggestions, 2 on an error.")
    check.add_argument("files", nargs="+", metavar="FILE", help="text files, or - for standard input")
    check.add_argument("--format", choices=("text", "json"), default="text")

    fix = _parser("fix", "Print the corrected text. Every byte outside a fix is kept.")
    fix.add_argument("file", metavar="FILE", help="a text file, or - for standard input")
    target = fix.add_mutually_exclusive_group()
    target.add_argument("-o", "--output", metavar="FILE", help="write to this file instead")
    target.add_argument("--in-place", action="store_true", help="write the file itself")
    fix.add_argument("--diff", action="store_true", help="give a unified diff instead of the text")

    setup = _parser("setup", "Download and build the models, or repair them.")
    setup.add_argument("--from", dest="source", type=Path, metavar="FOLDER", help="use this folder, and no network")
    return {"": edit, "check": check, "fix": fix, "setup": setup}


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """With no command, the arguments are the editor's; argparse's subcommands cannot say that."""
    parsers, rest = _parsers(), list(argv)
    command = next(iter(_shared().parse_known_args(rest)[1]), "")
    if command and command in parsers:
        rest.remove(command)
    parser = parsers.get(command, parsers[""])
    args = parser.parse_args(rest) if "--" in rest else parser.parse_intermixed_args(rest)
    if args.command == "fix" and args.in_place and (args.diff or args.file == "-"):
        parser.error("--in-place cannot be used with " + ("--diff" if args.diff else "standard input"))
    return args
