"""A text file, read and written so that no byte changes unless its text does."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path

from emendo.atomic import write_atomically
from emendo.errors import EmendoError, cause

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_BINARY = re.compile("[\x00-\x06\x0e-\x19\x1c-\x1f]")
_UTF8_LETTER = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]")


@dataclass(frozen=True)
class Document:
    """`text` has the file's own line endings. A byte-order mark is not part of it, and is kept in `mark`."""

    text: str = ""
    encoding: str = "utf-8"
    mark: bytes = b""

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "the input") -> "Document":
        """Decode UTF-8, UTF-16 with a byte-order mark, or else Windows-1252. `name` is for error messages."""
        mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        encodings = [_MARKS.get(mark, "utf-8")]
        if not mark and not _UTF8_LETTER.search(data):  # damaged UTF-8 is not Windows-1252
            encodings.append("cp1252")
        for encoding in encodings:
            try:
                text = data[len(mark) :].decode(encoding)
            except UnicodeDecodeError as error:
                position = len(mark) + error.start
                continue
            if not _BINARY.search(text) and not text.startswith("%PDF-"):
                return cls(text, encoding, mark)
            break
        else:
            if b"\0" not in data or mark:
                raise EmendoError(f"{name}: not UTF-8, UTF-16 or Windows-1252 text (see byte {position})")
        raise EmendoError(f"{name}: a binary file, not plain text")

    @classmethod
    def read(cls, path: Path | str) -> "Document":
        try:
            if Path(path).is_dir():
                raise EmendoError(f"{path}: a folder, not a file")
            return cls.from_bytes(Path(path).read_bytes(), str(path))
        except OSError as error:
            raise EmendoError(f"{path}: {cause(error)}") from error

    def to_bytes(self) -> bytes:
        try:
            return self.mark + self.text.encode(self.encoding)
        except UnicodeEncodeError as error:
            raise EmendoError(f"the encoding {self.encoding} has no character {self.text[error.start]!r}") from error

    def write(self, path: Path | str) -> None:
        """If this fails, the file is as it was."""
        try:
            write_atomically(Path(path), self.to_bytes())
        except (OSError, EmendoError) as error:
            raise EmendoError(f"could not write {path}: {cause(error)}") from error
