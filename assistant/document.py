"""A file, read and written so that no byte changes unless its text does."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from emendo import limits
from emendo.atomic import write_atomically
from emendo.encoding import decode
from emendo.errors import EmendoError, cause
from emendo.formats.prose import Prose
from emendo.formats.reading import Reader
from emendo.formats.sentence import Sentence
from emendo.progress import Progress, silent

if TYPE_CHECKING:
    from emendo.word.file import WordFile

SYNTAXES = ("plain", "markdown", "latex", "docx")
_BY_EXTENSION = {
    **dict.fromkeys((".md", ".markdown", ".mdown", ".mkd", ".mdx", ".rmd", ".qmd"), "markdown"),
    **dict.fromkeys((".tex", ".ltx", ".latex"), "latex"),
    **dict.fromkeys((".docx", ".docm", ".dotx"), "docx"),
}


def _byte_limit(syntax: str) -> int:
    return limits.DOCX_BYTES if syntax == "docx" else limits.TEXT_BYTES


def read_stream(stream: BinaryIO, name: str, syntax: str) -> "Document":
    """Read no further than the limit: a device or a pipe may never end."""
    data = bytearray()
    while len(data) <= _byte_limit(syntax) and (chunk := stream.read(2**20)):
        data += chunk
    return Document.from_bytes(bytes(data), name, syntax=syntax)


@dataclass(frozen=True)
class Document:
    """`text` has the file's own line endings. A byte-order mark is not part of it, and is kept in `mark`.

    To change a document, give `dataclasses.replace` a new `text`.
    """

    text: str = ""
    encoding: str = "utf-8"
    mark: bytes = b""
    syntax: str = field(default="plain", kw_only=True)
    _word: "WordFile | None" = field(default=None, kw_only=True, repr=False)
    _reader: Reader = field(default_factory=Reader, kw_only=True, repr=False, compare=False)  # `replace` hands it on

    def __post_init__(self) -> None:
        if self.syntax not in SYNTAXES:
            raise ValueError(f"syntax must be one of {', '.join(SYNTAXES)}, not {self.syntax!r}")
        if (self.syntax == "docx") != (self._word is not None):
            raise ValueError("a .docx comes only from Document.read or Document.from_bytes, and stays a .docx")

    @staticmethod
    def syntax_of(path: Path | str) -> str:
        return _BY_EXTENSION.get(Path(path).suffix.lower(), "plain")

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "the input", *, syntax: str | None = None) -> "Document":
        """`name` is for error messages, and its extension gives the syntax if none is named."""
        syntax = syntax or cls.syntax_of(name)
        try:
            limits.check_size(len(data), _byte_limit(syntax))
            if syntax == "docx":
                from emendo.word.file import WordFile

                word = WordFile(data)
                document = cls(word.text, syntax=syntax, _word=word)
            else:
                document = cls(*decode(data), syntax=syntax)
            limits.check_text(document.text)
        except EmendoError as error:
            raise EmendoError(f"{name}: {error}") from error
        return document

    @classmethod
    def read(cls, path: Path | str, *, syntax: str | None = None) -> "Document":
        try:
            if Path(path).is_dir():
                raise EmendoError(f"{path}: a folder, not a file")
            with Path(path).open("rb") as file:
                return read_stream(file, str(path), syntax or cls.syntax_of(path))
        except OSError as error:
            raise EmendoError(f"{path}: {cause(error)}") from error

    def _prose(self, progress: Progress) -> Prose:
        """Each parser is imported when it is needed, to keep start-up short."""
        if self._word:
            return self._word.prose(self.text)
        if self.syntax == "markdown":
            from emendo.formats.markdown import read_markdown

            return read_markdown(self.text)
        if self.syntax == "latex":
            from emendo.formats.latex import read_latex

            return read_latex(self.text)
        from emendo.formats.plain import read_plain

        return read_plain(self.text, progress)

    def sentences(self, *, progress: Progress = silent) -> list[Sentence]:
        """The writer's own prose, in order."""
        limits.check_text(self.text)
        return self._reader.sentences(self._prose(progress), self.syntax in ("markdown", "latex"), progress)

    def to_bytes(self, *, track_changes: bool = False) -> bytes:
        """With `track_changes`, what was changed in a .docx since it was read becomes revisions."""
        if self._word:
            return self._word.to_bytes(self.text, track_changes)
        if track_changes:
            raise EmendoError("only a .docx can hold tracked changes")
        try:
            return self.mark + self.text.encode(self.encoding)
        except UnicodeEncodeError as error:
            raise EmendoError(f"the encoding {self.encoding} has no character {self.text[error.start]!r}") from error

    def write(self, path: Path | str, *, track_changes: bool = False) -> None:
        """If this fails, the file is as it was."""
        try:
            write_atomically(Path(path), self.to_bytes(track_changes=track_changes))
        except (OSError, EmendoError) as error:
            raise EmendoError(f"could not write {path}: {cause(error)}") from error
