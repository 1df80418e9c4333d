"""How much Emendo takes on. Each limit is well above a book, and past it comes a refusal, not a long wait."""

import re

from emendo.errors import EmendoError

TEXT_BYTES = 20_000_000  # a novel has about 1 million
LINE_CHARACTERS = 2_000_000
NESTING = 100
DOCX_BYTES = 500_000_000  # packed or unpacked
DOCX_XML_BYTES = 100_000_000  # of one part
DOCX_MEMBERS = 20_000


def check_size(size: int, limit: int, what: str = "larger") -> None:
    if size > limit:
        raise EmendoError(f"{what} than the limit of {limit // 10**6} MB")


def check_text(text: str) -> None:
    check_size(len(text), TEXT_BYTES)
    if len(text) > LINE_CHARACTERS:
        for number, line in enumerate(re.split(r"\r\n|[\r\n]", text), 1):
            if len(line) > LINE_CHARACTERS:
                raise EmendoError(f"line {number} is longer than the limit of {LINE_CHARACTERS:,} characters")


def check_nesting(depth: int) -> None:
    if depth > NESTING:
        raise EmendoError(f"nested deeper than the limit of {NESTING} levels")
