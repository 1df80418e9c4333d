"""The prose in one Markdown paragraph. markdown-it keeps no positions there, so its rules are watched as they match."""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from emendo import limits
from emendo.formats.prose import CITATION, NOUN, Prose

_SPECIAL = re.compile(r"[!$&*:<\[\\_`{~]")
_EXTENSION = re.compile(
    r"""
      (?P<citation> \[ [^\[\]\n]{0,80}? -?@\w [^\[\]]{0,300} \] (?![(\[]) )
    | (?P<hidden>   \[\^ [^\]\s]{1,80} \] | \{[\#.:] [^{}\n]{1,200} \} | (?<=\]) \[ [^\[\]]{0,200} \](?!\() )
    | !?\[\[ [^\[\]\n]{1,300} \]\]                                    # a wiki link
    | \{\{ .{1,500}? \}\} | \{% .{1,500}? %\}                         # a template
    | \\\( .{1,500}? \\\)                                             # maths
    | (?<!\w) : [a-z0-9_+-]{1,40} : (?!\w)                            # an emoji
    """,
    re.VERBOSE | re.DOTALL,
)
_CODE_TAG = re.compile(r"<(/?)(?:code|kbd|samp|var|tt|q|cite|math|sup|sub|script|style)\b", re.IGNORECASE)
_WATCHED = "escape entity backticks strikethrough emphasis link image autolink html_inline math_inline extension"


class _Match(NamedTuple):
    start: int
    end: int
    rule: str
    tokens: list[Token]


def _extension(state: StateInline, silent: bool) -> bool:
    """What Pandoc, wikis and site generators add to Markdown."""
    found = _EXTENSION.match(state.src, state.pos, state.posMax)
    if not found or (silent and found[0][0] == "["):  # while a link's end is looked for, brackets are its own
        return False
    if not silent:
        state.push("extension", "", 0).content = {"citation": CITATION, "hidden": ""}.get(found.lastgroup or "", NOUN)
    state.pos = found.end()
    return True


def _watched(name: str, rule: Callable[[StateInline, bool], bool]) -> Callable[[StateInline, bool], bool]:
    def run(state: StateInline, silent: bool) -> bool:
        start, first = state.pos, len(state.tokens) + bool(state.pending)
        matched = rule(state, silent)
        if matched and not silent and state.tokens is state.env["tokens"]:  # an image's text is parsed apart
            state.env["matches"].append(_Match(start, state.pos, name, state.tokens[first:]))
        return matched

    return run


def watch_inline_rules(parser: MarkdownIt) -> None:
    ruler = parser.inline.ruler
    ruler.before("text", "extension", _extension)
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name in _WATCHED.split():
            ruler.at(name, _watched(name, rule))
    parser.inline.ruler2.disable("fragments_join")  # it would merge the tokens that are being watched


def _link_parts(parser: MarkdownIt, text: str, env: dict[str, Any], link: _Match) -> list[_Match]:
    """The markup on each side of a link's words. In `[name]` and `[name][]` the words are the target too."""
    close = parser.helpers.parseLinkLabel(StateInline(text, parser, env, []), link.start)
    if text[close : link.end] in ("]", "][]"):
        return [link]
    return [_Match(link.start, link.start + 1, "hidden", []), _Match(close, link.end, "hidden", [])]


def _matches(parser: MarkdownIt, text: str, references: dict[str, Any]) -> list[_Match]:
    env: dict[str, Any] = {"references": references, "tokens": [], "matches": []}
    if _SPECIAL.search(text):
        depths = accumulate(re.findall(r"[\[\]]", text), lambda n, x: max(n + (1 if x == "[" else -1), 0), initial=0)
        limits.check_nesting(max(depths))
        parser.inline.parse(text, parser, env, env["tokens"])
    found = []
    for match in env["matches"]:
        if match.rule == "link":
            found += _link_parts(parser, text, env, match)
        elif match.rule in ("emphasis", "strikethrough"):
            if any(token.type != "text" or not token.content for token in match.tokens):
                found.append(match._replace(rule="hidden"))
        elif match.tokens:
            found.append(match)
    return sorted(found, key=lambda match: (match.start, -match.end))


def read_inline(parser: MarkdownIt, prose: Prose, start: int, end: int, references: dict[str, Any]) -> None:
    text = prose.source[start:end].replace("\r\n", "\n ").replace("\r", "\n")  # of the same length
    done, in_code = start, 0
    for match in _matches(parser, text, references):
        a, b = start + match.start, start + match.end
        if a < done:
            continue
        if not in_code:
            prose.keep(done, a)
        done = b
        content = match.tokens[-1].content if match.tokens else ""
        if tag := match.rule == "html_inline" and _CODE_TAG.match(content):
            if not tag[1] and not in_code:
                prose.stand_in(a, b)
            in_code = max(in_code + (-1 if tag[1] else 1), 0)
        elif in_code or match.rule == "hidden":
            continue
        elif match.rule == "html_inline":
            prose.comment(content if content.startswith("<!--") else "")
            if content.lower().startswith("<br"):
                prose.begin(fragment=True)
        elif match.rule in ("escape", "entity"):
            prose.show(content or " ", a, b)
        else:
            prose.stand_in(a, b, content if match.rule == "extension" else NOUN)
    if not in_code:
        prose.keep(done, end)
