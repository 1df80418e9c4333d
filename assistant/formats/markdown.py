"""Markdown: CommonMark with tables, footnotes, maths and front matter."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from emendo import limits
from emendo.formats.letters import GREETING, SIGN_OFF
from emendo.formats.markdown_inline import read_inline, watch_inline_rules
from emendo.formats.prose import Prose
from emendo.formats.splitting import line_starts

_TOML_FRONT_MATTER = re.compile(r"\+\+\+[ \t]*[\r\n].*?[\r\n]\+\+\+", re.DOTALL)
_TASK = re.compile(r"\[[ xX]\] +")
_DIRECTIVE = re.compile(r":::|!!! |\?\?\?\+? |import .* from |export (?:const|default) ")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_DISPLAYS = {
    "fence",
    "code_block",
    "math_block",
    "math_block_label",
    "amsmath",
    "bullet_list",
    "ordered_list",
    "blockquote",
}
_FRAGMENTS = {"heading_open", "list_item_open", "th_open", "td_open"}


@cache
def parser() -> MarkdownIt:
    found = MarkdownIt("commonmark", {"maxNesting": limits.NESTING + 2}).enable(["table", "strikethrough"])
    found.use(front_matter_plugin).use(amsmath_plugin).use(footnote_plugin, inline=False, move_to_end=False)
    found.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    found.disable(["inline", "text_join"])  # the blocks come first, and each is then parsed where it stands
    watch_inline_rules(found)
    return found


def _lines(text: str, starts: list[int], token: Token, cursor: int) -> Iterator[tuple[int, int]]:
    """Where each line of a paragraph, heading or cell is in the source."""
    assert token.map
    for number, line in enumerate(token.content.split("\n"), token.map[0]):
        wanted, stop = line.strip(), starts[min(number + 1, len(starts) - 1)]
        if cursor >= 0:  # a cell: the parser has taken the backslash from each `\|`
            wanted = wanted.replace("|", "\\|")
            at = text.find(wanted, max(cursor, starts[number]), stop)
        else:
            at = text.rfind(wanted, starts[number], stop)
        if at >= 0 and wanted:
            yield at, at + len(wanted)


def _paragraphs(text: str, lines: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """A block's lines, cut at a greeting, a directive or a signature."""
    start = None
    for a, b in lines:
        line = text[a:b]
        if _DIRECTIVE.match(line) or SIGN_OFF.fullmatch(line):
            if start is not None:
                yield start, a
            if not _DIRECTIVE.match(line):
                return
            start = None
        elif start is None and GREETING.fullmatch(line):
            yield a, b
        elif start is None:
            start = a
    if start is not None:
        yield start, lines[-1][1]


def read_markdown(text: str) -> Prose:
    prose = Prose(text)
    starts = [*line_starts(text), len(text)]
    front_matter = _TOML_FRONT_MATTER.match(text)
    env: dict[str, Any] = {}
    inside: list[str] = []
    cursor, displayed = 0, False
    for token in parser().parse(text, env):
        limits.check_nesting(token.level)
        if token.type.removesuffix("_open").removesuffix("_close") in _DISPLAYS:
            prose.lead_into_display()
            displayed = token.nesting <= 0
        if token.nesting > 0:
            inside.append(token.type)
        elif token.nesting < 0:
            inside.pop()
        elif token.type == "html_block":
            prose.comment(" ".join(_COMMENT.findall(token.content)))
        elif token.type == "inline" and token.map and "blockquote_open" not in inside:
            lines = list(_lines(text, starts, token, cursor if "tr_open" in inside else -1))
            cursor = lines[-1][1] if lines else cursor
            for start, end in _paragraphs(text, lines):
                if not (front_matter and start < front_matter.end()):
                    task = _TASK.match(text, start) if "list_item_open" in inside else None
                    prose.begin(fragment=not _FRAGMENTS.isdisjoint(inside))
                    if displayed and not prose.fragment:
                        prose.follow_display(start)
                    displayed = False
                    read_inline(parser(), prose, task.end() if task else start, end, env.get("references", {}))
    return prose
