"""Find the end of what is not prose in LaTeX. Each method takes a position and gives a later one."""

import re
from functools import lru_cache

from emendo import limits
from emendo.formats import latex_names as names

_BREAK = r"(?:\r\n|\r(?!\n)|\n)"
BLANK_LINE = rf"{_BREAK}[ \t]*{_BREAK}"
_SPACE = re.compile(rf"[ \t]*+(?:{_BREAK}[ \t]*+(?![\r\n]))?")
_BRACKETS = re.compile(rf"\\.|[{{}}\]]|(?<![\w/])%[^\r\n]*|%(?![0-9A-Fa-f]{{2}})[^\r\n]*|({BLANK_LINE})", re.DOTALL)
_ANGLED = re.compile(r"<[^<>\r\n]{0,80}>|\((?:l|r|lr)\)")
_NAME = re.compile(r"\s*\{([^{}\r\n]{0,300})\}|[ \t]+([\w./-]+)")
_DEFINED = re.compile(r"\*?\s*(?:\\[A-Za-z@]+|\\.)?[#\d\s]*")
_CONDITIONAL = re.compile(r"\\(if(?!f\b|thenelse)[a-z@]*|fi|else)\b")


@lru_cache(maxsize=8)
def _maths_marks(closer: str) -> re.Pattern[str]:
    ending = re.escape(closer) + "(?![A-Za-z])" * closer[-1].isalpha()
    return re.compile(rf"(?P<closer>{ending})|\\.|[{{}}]|%[^\r\n]*|(?P<blank>{BLANK_LINE})", re.DOTALL)


class Skipper:
    def __init__(self, text: str) -> None:
        self._text = text
        self._unclosed = len(text)  # a brace from here on was found to have no partner

    def space(self, at: int) -> int:
        """The white space that TeX drops after a command: at most one line break, and never a blank line."""
        found = _SPACE.match(self._text, at)
        assert found
        return found.end()

    def comment(self, at: int) -> int:
        end = re.compile(r"[^\r\n]*").match(self._text, at)
        assert end
        return self.space(end.end())

    def name(self, at: int) -> tuple[str, int]:
        found = _NAME.match(self._text, at)
        return ((found[1] or found[2] or "").strip(), found.end()) if found else ("", at)

    def opening_brace(self, at: int) -> int | None:
        at = self.space(at)
        return at + 1 if self._text.startswith("{", at) else None

    def _group(self, at: int) -> int:
        """Past `{...}` or `[...]`; if it is never closed, to the end of its paragraph."""
        square, depth, blank = self._text[at] == "[", 0, None
        for mark in _BRACKETS.finditer(self._text, at):
            depth += {"{": 1, "}": -1}.get(mark[0], 0)
            limits.check_nesting(depth)
            if depth < 0:
                return mark.start()
            if depth == 0 and mark[0] == "}]"[square]:
                return mark.end()
            if mark[1] and blank is None:
                blank = mark.start()
                if square or at >= self._unclosed:
                    return blank
        self._unclosed = min(self._unclosed, at)
        return blank or len(self._text)

    def _optional(self, at: int) -> int:
        while True:
            if self._text.startswith("*", at):
                at += 1
            elif self._text.startswith("[", at):
                at = self._group(at)
            elif angled := _ANGLED.match(self._text, at):
                at = angled.end()
            else:
                return at

    def arguments(self, at: int, count: int) -> int:
        """Past `count` arguments in braces, and the optional ones among them."""
        at = self._optional(at)
        for _ in range(count):
            if (inside := self.opening_brace(at)) is not None:
                at = self._optional(self._group(inside - 1))
        return at

    def adjacent_arguments(self, at: int) -> int:
        """Past all that may be the arguments of a command that we do not know."""
        while self._text.startswith("{", at := self._optional(at)):
            at = self._group(at)
        return at

    def word(self, name: str, at: int) -> int:
        """Past the rest of a command that stands for a word."""
        if name in names.CODE_SWITCHES:
            end = re.compile(rf"\}}|{BLANK_LINE}").search(self._text, at)
            return end.start() if end else len(self._text)
        if name in names.VERBATIM:
            at = self.arguments(at + self._text.startswith("*", at), int(name == "mintinline"))
            delimiter = self._text[at : at + 1]
            if delimiter != "{" or name == "verb":
                end = re.compile(rf"{re.escape(delimiter)}|(?=[\r\n])|\Z").search(self._text, at + 1)
                return end.end() if end else at
        if (
            name.isalpha()
            and (inside := self.opening_brace(at)) is not None
            and not self._text.startswith("\\", inside)
        ):
            at = inside - 1
        return self.adjacent_arguments(at)

    def definition(self, at: int) -> int:
        found = _DEFINED.match(self._text, at)
        assert found
        at = found.end()
        while (after := self.adjacent_arguments(at)) > at:
            at = after if self.opening_brace(after) is None else self.space(after)
        return at

    def conditional(self, at: int) -> int:
        depth = 1
        for mark in _CONDITIONAL.finditer(self._text, at):
            depth += {"fi": -1, "else": -(depth == 1)}.get(mark[1], 1)
            if not depth:
                return mark.end()
        return len(self._text)

    def maths(self, at: int, closer: str) -> int:
        """Past `closer`. A formula cannot hold a blank line, so one that is not closed ends there."""
        depth = 0
        for mark in _maths_marks(closer).finditer(self._text, at):
            depth += {"{": 1, "}": -1}.get(mark[0], 0)
            if mark["closer"] and depth <= 0:
                return mark.end()
            if mark["blank"]:
                return mark.start()
        return len(self._text)

    def environment(self, at: int, name: str) -> tuple[int, int]:
        r"""Where the environment's `\end{...}` starts and stops."""
        depth, nests = 1, not re.search("verb|listing|minted", name, re.IGNORECASE)
        for mark in re.compile(rf"\\(begin|end)\s*\{{{re.escape(name)}\}}").finditer(self._text, at):
            depth += -1 if mark[1] == "end" else nests
            if not depth:
                return mark.span()
        return len(self._text), len(self._text)
