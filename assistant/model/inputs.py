"""What the networks read and write. Training and checking both call this, so they cannot drift apart."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer

from emendo.words import Word, join_words

MAX_PIECES = 8  # of one word; a longer one loses its middle
SEPARATOR = "|"
_MASK = str.maketrans("[]|", "()/")
_BEGIN, _END = 0, 2
_TASKS = {
    "split": "Split into two sentences",
    "fuse": "Combine into one sentence",
    "simplify": "Simplify {}",
    "shorten": "Shorten {}",
    "formal": "Make formal",
    "postedit": "Fix the translation",
}


class TaggerInput(NamedTuple):
    ids: list[int]
    first: list[int]  # each word's first piece
    last: list[int]


class TaggerEncoder:
    def __init__(self, tokenizer_file: Path) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer_file.read_text(encoding="utf-8"))
        self._tokenizer.encode_special_tokens = True  # a typed "</s>" is text
        self.pieces = lru_cache(maxsize=50_000)(self._pieces)

    def _pieces(self, word: str, spaced: bool) -> list[int]:
        ids: list[int] = self._tokenizer.encode(" " * spaced + word, add_special_tokens=False).ids
        return ids if len(ids) <= MAX_PIECES else ids[: MAX_PIECES - 1] + ids[-1:]

    def encode(self, words: Sequence[Word]) -> TaggerInput:
        """`words` ends with the empty word, which becomes the end token."""
        ids, first, last = [_BEGIN], [], []
        for word in words:
            first.append(len(ids))
            ids += self.pieces(word.text, word.spaced) if word.text else [_END]
            last.append(len(ids) - 1)
        return TaggerInput(ids, first, last)


def runs(indices: Iterable[int]) -> list[range]:
    """Group word numbers into runs of neighbours."""
    found: list[range] = []
    for index in sorted(set(indices)):
        start = found.pop().start if found and found[-1].stop == index else index
        found.append(range(start, index + 1))
    return found


def writer_source(words: Sequence[Word], spans: Sequence[range]) -> str:
    """The sentence with its doubtful spans in brackets: `He [ go] to school every [ days].`"""
    opening, closing = {span.start for span in spans}, {span.stop - 1 for span in spans}
    return "".join(
        (" [ " if i in opening else " " * word.spaced) + word.text.translate(_MASK) + "]" * (i in closing)
        for i, word in enumerate(words)
    ).strip()


def writer_target(spans: Iterable[Sequence[str]]) -> str:
    """What the spans should be, each closed by a bar: `goes | day |`"""
    return " ".join(f"{join_words(span).translate(_MASK)} {SEPARATOR}".strip() for span in spans)


def rewriter_source(mode: str, text: str, degree: int = 1, splits: bool = False) -> str:
    """For `simplify` and `shorten`, `degree` (0 to 2) says how much is to change."""
    task = _TASKS[mode].format(("slightly", "somewhat", "greatly")[degree]) + " and split" * splits
    return f"{task}: {text}"
