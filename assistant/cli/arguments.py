"""The commands and their options."""

import argparse
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from emendo.document import SYNTAXES
from emendo.resources import mode_notes
from emendo.settings import DEVICES, DIALECTS, ROUNDS, SENSITIVITIES

_COMMANDS = """commands:
  emendo [FILE]         open the editor
  emendo check FILE...  list suggestions
  emendo fix FILE       print the corrected text
  emendo rewrite FILE   print the text rewritten in a --mode
  emendo align OLD NEW  list what changed between two drafts
  emendo setup          download and build the models now

`emendo COMMAND --help` says more."""


def _shared(checking: bool = True) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="emendo", add_help=False, allow_abbrev=False)
    parser.add_argument(
        "--light",
        action=argparse.BooleanOptionalAction,
        help="use the tagger and speller alone: a third of the download, and faster",
    )
    parser.add_argument("--device", choices=DEVICES, help="auto takes CUDA if it works, and else the CPU")
    if checking:
        parser.add_argument("--syntax", choices=SYNTAXES, help="how to read the file; by default, by its extension")
        parser.add_argument("--dialect", choices=DIALECTS, help="auto accepts all, and points out a mix")
        parser.add_argument("--sensitivity", choices=SENSITIVITIES, help="thorough finds more, and errs more")
        parser.add_argument(
            "--rounds", type=int, choices=ROUNDS, metavar="N", help="correct up to N times, while fluency rises"
        )
    return parser


def _parser(command: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"emendo {command}".strip(),
        description=description,
        parents=[_shared(checking=command != "setup")],
        allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.set_defaults(command=command or "edit")
    return parser


def _add_writing(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a text, Markdown, LaTeX or .docx file, or - for standard input")
    target = parser.add_mutually_exclusive_group()
    target.add_argument("-o", "--output", metavar="FILE", help="write to this file instead")
    target.add_argument("--in-place", action="store_true", help="write the file itself")
    parser.add_argument("--diff", action="store_true", help="give a unified diff instead of the text")
    parser.add_argument("--track-changes", action="store_true", help="write each edit to a .docx as a Word revision")


def _parsers() -> dict[str, argparse.ArgumentParser]:
    edit = _parser("", "A writing assistant whose model runs on this computer.")
    edit.epilog = _COMMANDS
    edit.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a file to open in the editor")
    edit.add_argument("--clipboard", action="store_true", help="review the text on the clipboard")
    edit.add_argument("--version", action="version", version=f"emendo {version('emendo')}")

    check = _parser("check", "List suggestions. Exits 0 when clean, 1 with suggestions, 2 on an error.")
    check.add_argument(
        "files", nargs="+", metavar="FILE", help="text, Markdown, LaTeX or .docx files, or - for standard input"
    )
    check.add_argument("--format", choices=("text", "json"), default="text")

    fix = _parser("fix", "Print the corrected text. Every byte outside a fix is kept.")
    _add_writing(fix)

    rewrite = _parser("rewrite", "Print the rewritten text. Every byte outside an edit is kept.")
    _add_writing(rewrite)
    modes = "; ".join(f"{mode}: {note['does']}" for mode, note in mode_notes().items())
    rewrite.add_argument("--mode", choices=mode_notes(), required=True, help=modes)
    rewrite.add_argument(
        "--grammar", action=argparse.BooleanOptionalAction, help="correct the result too; by default, as suits the mode"
    )
    rewrite.add_argument("--format", choices=("text", "json"), default="text", help="json lists the edits instead")

    about = "List what moved, was reworded, is new or is gone. The exit status is 1 if anything is, and 2 on an error."
    align = argparse.ArgumentParser(prog="emendo align", description=about)
    align.set_defaults(command="align")
    align.add_argument("old", metavar="OLD", help="the earlier draft, or - for standard input")
    align.add_argument("new", metavar="NEW", help="the later draft")
    align.add_argument("--syntax", choices=SYNTAXES, help="by default, as each file's extension says")
    align.add_argument("--format", choices=("text", "json"), default="text")

    setup = _parser("setup", "Download and build the models, or repair them.")
    setup.add_argument("--from", dest="source", type=Path, metavar="FOLDER", help="use this folder, and no network")
    setup.add_argument("--desktop", action="store_true", help="add Emendo to the system's list of applications too")
    return {"": edit, "check": check, "fix": fix, "rewrite": rewrite, "align": align, "setup": setup}


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """With no command, the arguments are the editor's; argparse's subcommands cannot say that."""
    parsers, rest = _parsers(), list(argv)
    command = next(iter(_shared().parse_known_args(rest)[1]), "")
    if command and command in parsers:
        rest.remove(command)
    parser = parsers.get(command, parsers[""])
    args = parser.parse_args(rest) if "--" in rest else parser.parse_intermixed_args(rest)
    if args.command in ("fix", "rewrite") and args.in_place and (args.diff or args.file == "-"):
        parser.error("--in-place cannot be used with " + ("--diff" if args.diff else "standard input"))
    if args.command in ("fix", "rewrite") and args.diff and args.track_changes:
        parser.error("--track-changes cannot be used with --diff")
    listing = args.command == "rewrite" and args.format == "json"
    if listing and (args.output or args.in_place or args.diff or args.track_changes):
        parser.error("--format json lists the edits, so it cannot be used with an option that writes them")
    if args.command == "align" and args.old == args.new == "-":
        parser.error("only one draft can come from standard input")
    if args.command == "edit" and args.clipboard and args.file:
        parser.error("--clipboard cannot be used with a file")
    return args
