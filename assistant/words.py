"""Words, and edits to a list of them: the units that training and checking share."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

_LETTER = r"[\w\u0300-\u036f\u00ad]"
_UNSEEN = "\u200b\u200c\u200d\u2060\ufeff"  # zero-width characters
_WORD = re.compile(
    rf"""
      (?:https?://|www\.)[^\s<>"“”]*[^\s<>"“”.,;:!?)\]'’]      # a web address
    | [\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+                      # an e-mail address
    | (?:[A-Za-z]\.){{2,}}(?!\w)                               # e.g., U.S.
    | \d+(?:[.,:]\d+)+\w*                                      # 3.5, 1,000, 9:30am
    | {_LETTER}+(?:(?:['’´]|[{_UNSEEN}]+){_LETTER}+)*
    | \.{{2,}} | -{{2,}}
    | [^\s{_UNSEEN}]
    """,
    re.VERBOSE,
)
_PLAIN = str.maketrans({"’": "'", "‘": "'", "´": "'", "“": '"', "”": '"'} | dict.fromkeys("\u00ad" + _UNSEEN))
_CLINGS_LEFT = frozenset(".,;:!?%)]-/'") | {"..."}
_CLINGS_RIGHT = frozenset("([$£€-/")


class Word(NamedTuple):
    """A word or punctuation mark. `text` has plain quotes and composed accents; the span is in the original."""

    text: str
    start: int
    end: int
    spaced: bool  # white space, or nothing at all, comes before it


class Edit(NamedTuple):
    """Put `new` in place of words `start` to `end`. An insertion has `start == end`."""

    start: int
    end: int
    new: tuple[str, ...]


def split_words(sentence: str) -> list[Word]:
    """The words of a sentence, and after them an empty one, to which a missing last word or period is charged."""
    words: list[Word] = []
    end = 0
    for match in _WORD.finditer(sentence):
        text = unicodedata.normalize("NFC", match.group().translate(_PLAIN))
        if text:
            spaced = not words or bool(sentence[end : match.start()].strip(_UNSEEN))
            words.append(Word(text, match.start(), match.end(), spaced))
            end = match.end()
    return [*words, Word("", end, end, False)]


def texts(words: Sequence[Word]) -> tuple[str, ...]:
    """The words' texts, without the empty last one."""
    return tuple(word.text for word in words if word.text)


def typed(words: Sequence[Word]) -> str:
    return "".join(" " * word.spaced + word.text for word in words).strip()


def needs_space(left: str, right: str) -> bool:
    return bool(left and right) and right not in _CLINGS_LEFT and left not in _CLINGS_RIGHT


def join_words(words: Sequence[str]) -> str:
    return "".join(" " * needs_space(left, word) + word for left, word in zip(["", *words], words, strict=False))


def narrowed(old: Sequence[str], new: Sequence[str], start: int = 0) -> Edit | None:
    """The edit that turns `old`, which begins at word `start`, into `new`, less the words they share at each end."""
    shortest = min(len(old), len(new))
    head = next((i for i in range(shortest) if old[i] != new[i]), shortest)
    tail = next((i for i in range(shortest - head) if old[-1 - i] != new[-1 - i]), shortest - head)
    if head == len(old) == len(new):
        return None
    return Edit(start + head, start + len(old) - tail, tuple(new[head : len(new) - tail]))


def charged(edit: Edit) -> range:
    """The words that count as wrong. A missing word is charged to the word after it."""
    return range(edit.start, max(edit.end, edit.start + 1))


def capitalized(word: str) -> str:
    return word[:1].upper() + word[1:]
