"""LaTeX, read token by token as TeX reads it, so that a brace not yet closed hides only its own paragraph."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pylatexenc.latexwalker import LatexToken, LatexWalker, LatexWalkerEndOfStream
from pylatexenc.macrospec import LatexContextDb

from emendo import limits
from emendo.formats import latex_names as names
from emendo.formats.latex_skipping import BLANK_LINE, Skipper
from emendo.formats.prose import Prose

_NEXT = re.compile(rf"(?P<blank>{BLANK_LINE})|(?P<ligature>``|''|`|---?|~)|[\\%${{}}&]")
_BODY = re.compile(r"(?:^|(?<=\r))[^%\r\n]*?\\begin\s*\{document\}", re.MULTILINE)
_IN_PREAMBLE = re.compile(r"(?:^|(?<=\r))[ \t]*(?=\\(?:title|abstract)\b|%|\\begin\s*\{abstract)", re.MULTILINE)
_CAPTION = re.compile(r"(?:^|(?<=\r))[ \t]*(?=\\caption\b)", re.MULTILINE)
_ACCENTED = re.compile(r"\s*(?:\{\\?([A-Za-z])\}|\\?([A-Za-z]))")
_MATH_NOISE = re.compile(r"\\(?:label|tag)\{[^{}]*\}|\\end\{\w+\*?\}|\\(?:nonumber|notag|q?quad|[,;:! \\])|[\s$}]")
_THEOREM = re.compile(r"\\newtheorem\*?\s*\{(\w+)\}")
_CLOSERS = {"$": "$", "$$": "$$", "\\(": "\\)", "\\[": "\\]"}


@dataclass
class _Scope:
    name: str  # an environment's, or "{"
    close: Callable[[], None] = lambda: None


class _Reader:
    def __init__(self, text: str) -> None:
        self.prose = Prose(text)
        self.includes: list[str] = []
        self._text, self._skip = text, Skipper(text)
        self._lexer = LatexWalker(text, LatexContextDb())
        self._scopes: list[_Scope] = []
        self._at = 0
        self._theorems = set(_THEOREM.findall(text))

    def read(self) -> "_Reader":
        if body := _BODY.search(self._text):
            self._read_only(_IN_PREAMBLE, body.start())
            self._at = body.end()
        while self._at < len(self._text):
            self._step()
        return self

    def _read_only(self, starts: re.Pattern[str], end: int) -> None:
        """Read the commands that `starts` finds before `end`, each to its own end, and nothing between them."""
        while found := starts.search(self._text, self._at, end):
            self._at, depth = found.end(), len(self._scopes)
            self._step()
            while len(self._scopes) > depth and self._at < end:
                self._step()
            while len(self._scopes) > depth:
                self._scopes.pop().close()
        self._break()

    def _step(self) -> None:
        found = _NEXT.search(self._text, self._at)
        start = found.start() if found else len(self._text)
        self.prose.keep(self._at, start)
        self._at = found.end() if found else start
        if not found:
            return
        if found["blank"]:
            self._break()
        elif found["ligature"]:
            self.prose.show(names.LIGATURES[found[0]], start, self._at)
        elif found[0] == "&":
            self.prose.begin(fragment=True)
        else:
            try:
                self._token(self._lexer.get_token(start, environments=False))
            except LatexWalkerEndOfStream:
                return

    def _token(self, token: LatexToken) -> None:
        self._at = token.pos + token.len
        if token.tok == "macro":
            self._command(token.arg, token.pos, token.pos + 1 + len(token.arg))
        elif token.tok == "comment":
            self._at = self._skip.comment(token.pos)
            self.prose.comment(token.arg)
        elif token.tok == "brace_open":
            self._enter(_Scope("{"))
        elif token.tok == "brace_close":
            self._leave("{")
        elif token.arg in _CLOSERS:
            inside, self._at = self._at, self._skip.maths(self._at, _CLOSERS[token.arg])
            self._maths(token.pos, self._text[inside : self._at].removesuffix(_CLOSERS[token.arg]))

    def _enter(self, scope: _Scope) -> None:
        self._scopes.append(scope)
        limits.check_nesting(len(self._scopes))

    def _leave(self, name: str) -> None:
        if any(scope.name == name for scope in (self._scopes[-1:] if name == "{" else self._scopes)):
            while (scope := self._scopes.pop()).name != name:
                scope.close()
            scope.close()

    def _inside(self, environments: frozenset[str]) -> bool:
        return any(scope.name in environments for scope in self._scopes)

    def _break(self) -> None:
        self.prose.begin(fragment=self._inside(names.LISTS | names.TABLES))

    def _maths(self, start: int, body: str) -> None:
        """A formula is a word of its sentence, and may hold the sentence's comma or period."""
        self.prose.stand_in(start, self._at)
        if (mark := _MATH_NOISE.sub("", body[-200:])[-1:]) in tuple(".,;") and not body.rstrip().endswith("\\right."):
            self.prose.show(mark, self._at, self._at)

    def _argument(self, skipped: int, begin: Callable[[], None], close: Callable[[], None]) -> None:
        """Go into a command's last argument."""
        self._at = self._skip.arguments(self._at, skipped)
        if (inside := self._skip.opening_brace(self._at)) is not None:
            self._at = inside
            begin()
            self._enter(_Scope("{", close))

    def _command(self, name: str, start: int, end: int) -> None:
        """`end` is where the name ends; `self._at` is past any space after it."""
        prose, skip = self.prose, self._skip
        self._at = skip.space(end) if name.isalpha() else end
        if name in ("begin", "end"):
            environment, self._at = skip.name(end)
            self._begin(environment, start) if name == "begin" else self._end(environment)
        elif name in names.INLINE:
            self._argument(names.INLINE[name], lambda: None, lambda: None)
        elif name in names.HEADINGS:
            self._argument(0, partial(prose.begin, fragment=True), self._break)
        elif name in names.CAPTIONS or name in names.ASIDES:
            self._argument(names.CAPTIONS.get(name, 0), partial(prose.begin_aside, fragment=True), prose.end_aside)
        elif name in ("item", "\\", "newline"):
            self._at = skip.arguments(self._at, 0)
            if name == "item" or self._inside(names.TABLES):
                prose.begin(fragment=True)
            else:
                prose.show(" ", start, self._at)
        elif name in names.SILENT:
            self._at = skip.arguments(self._at, names.SILENT[name]) if name.isalpha() else end
        elif name in names.BREAKS or name in names.DEFINITIONS or name in ("iffalse", "endinput"):
            self._not_prose(name, end)
        elif name in names.MATH_SHORTHANDS:
            self._at = skip.maths(end, names.MATH_SHORTHANDS[name])
            self._maths(start, self._text[end : self._at].removesuffix(names.MATH_SHORTHANDS[name]))
        elif name in names.SYMBOLS:
            prose.show(names.SYMBOLS[name], start, self._at)
        elif name in names.ACCENTS and (letter := _ACCENTED.match(self._text, end)):
            self._at = letter.end()
            accented = unicodedata.normalize("NFC", (letter[1] or letter[2]) + names.ACCENTS[name])
            prose.show(accented, start, self._at)
        else:
            self._at = skip.word(name, end)
            prose.stand_in(start, self._at, names.stand_in(name))

    def _not_prose(self, name: str, end: int) -> None:
        if name in names.INCLUDES:
            file, self._at = self._skip.name(end)
            self.includes += [file] if file else []
        elif name in names.BREAKS:
            self._at = self._skip.arguments(self._at, names.BREAKS[name])
        elif name in names.DEFINITIONS:
            self._at = self._skip.definition(end)
        else:
            self._at = self._skip.conditional(end) if name == "iffalse" else len(self._text)
        self._break()

    def _begin(self, environment: str, start: int) -> None:
        name = environment.removesuffix("*")
        if name not in names.MATHS:
            self.prose.lead_into_display()
        if name in names.PROSE or name in names.FLOATS or name in self._theorems:
            self._at = self._skip.adjacent_arguments(self._at)
            self._enter(_Scope(name))
            self._break()
            return
        inside = self._at
        body_end, end = self._skip.environment(inside, environment)
        if name in names.MATHS:
            self._at = end
            self._maths(start, self._text[inside:body_end])
            return
        self._break()
        if not re.search("verb|listing|minted|comment|code", name, re.IGNORECASE):
            self._enter(_Scope(name))
            self._read_only(_CAPTION, body_end)
            self._leave(name)
        self._at = max(self._at, end)
        self._after_display()

    def _after_display(self) -> None:
        self._at = self._skip.space(self._at)
        self.prose.follow_display(self._at)

    def _end(self, environment: str) -> None:
        self._leave(environment.removesuffix("*"))
        self._break()
        self._after_display()
        if environment == "document":
            self._at = len(self._text)


def read_latex(text: str) -> Prose:
    return _Reader(text).read().prose


def find_includes(text: str) -> list[str]:
    r"""The names that `\input`, `\include` and `\subfile` give in the document's body."""
    return _Reader(text).read().includes
