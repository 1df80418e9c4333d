"""Qt forgets how each line ended. These put a file's own endings back."""

import os
import re
from collections import Counter
from difflib import SequenceMatcher

# Everything at which Qt starts a new block.
_ENDING = re.compile("(\r\n|[\r\n\u2029\ufdd0\ufdd1])")


def for_editing(text: str) -> str:
    return _ENDING.sub("\n", text)


def for_saving(edited: str, original: str) -> str:
    """`edited` with the endings of `original`: each line keeps its own, and a new line gets the usual one."""
    parts = _ENDING.split(original)
    old, old_endings, new = parts[::2], parts[1::2], edited.split("\n")
    counts = Counter(ending for ending in old_endings if ending.isascii())
    usual = max(counts, key=counts.__getitem__) if counts else "\n" if original else os.linesep
    endings = [usual] * (len(new) - 1)
    if set(old_endings) - {usual}:
        for _, i, j, k, m in SequenceMatcher(None, old, new).get_opcodes():
            for was, now in zip(range(i, min(j, len(old_endings))), range(k, min(m, len(endings))), strict=False):
                endings[now] = old_endings[was]
        for i in range(1, len(endings)):
            if endings[i - 1] + new[i] + endings[i] == "\r\n":  # two endings must not read as one
                endings[i] = "\r"
    return "".join(line + ending for line, ending in zip(new, [*endings, ""], strict=True))
