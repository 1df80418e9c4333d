"""Turn a text file's bytes into text, in a way that can be undone exactly."""

import codecs
import re

from emendo.errors import EmendoError

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_BINARY = re.compile("[\x00-\x06\x0e-\x19\x1c-\x1f]")
_UTF8_LETTER = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_ASCII = b"[\t\n\r -~]"


def _encodings(data: bytes, mark: bytes) -> list[str]:
    if mark:
        return [_MARKS[mark]]
    start = data[:4000]
    for encoding, unit in (("utf-16-le", _ASCII + b"\0"), ("utf-16-be", b"\0" + _ASCII)):
        if sum(map(bool, re.findall(b"(" + unit + b")|..", start, re.DOTALL))) > max(0.4 * len(start), 3):
            return [encoding]
    return ["utf-8"] if _UTF8_LETTER.search(data) else ["utf-8", "cp1252"]  # damaged UTF-8 is not Windows-1252


def decode(data: bytes) -> tuple[str, str, bytes]:
    """The text, its encoding, and its byte-order mark if it has one."""
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    for encoding in _encodings(data, mark):
        try:
            text = data[len(mark) :].decode(encoding)
        except UnicodeDecodeError as error:
            position = len(mark) + error.start
            continue
        if not _BINARY.search(text) and not text.startswith("%PDF-"):
            return text, encoding, mark
        break
    else:
        if b"\0" not in data or mark:
            raise EmendoError(f"not UTF-8, UTF-16 or Windows-1252 text (see byte {position})")
    raise EmendoError("a binary file, not plain text")
