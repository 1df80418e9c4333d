"""Correct a corrected sentence again, and say what all the rounds did as edits to the original."""

from collections.abc import Sequence

import numpy as np

from emendo.correction.finding import Finding
from emendo.correction.placing import edited
from emendo.model.tagger import Floats
from emendo.words import Edit, Word, narrowed


def fluency(wrong: Floats) -> float:
    """1 / (1 + H). H is the tagger's cross-entropy for every word being right, so no language model is needed."""
    return 1 / (1 - float(np.log1p(-wrong.clip(max=0.999)).mean()))


def corrected(words: list[Word], findings: Sequence[Finding]) -> list[Word]:
    for finding in reversed(findings):
        words = edited(words, finding.edits[0])
    return words


def _growth(finding: Finding) -> int:
    start, end, new = finding.edits[0]
    return len(new) - (end - start)


def _moved(finding: Finding, by: int) -> Finding:
    return finding._replace(edits=tuple(Edit(start + by, end + by, new) for start, end, new in finding.edits))


def composed(words: Sequence[str], earlier: Sequence[Finding], later: Sequence[Finding]) -> list[Finding]:
    """`later` is on the sentence as `earlier` left it. Findings of the two that meet become one, or cancel out."""
    between = list(words)
    for start, end, new in (finding.edits[0] for finding in reversed(earlier)):
        between[start:end] = new
    placed, growth = [(*finding.edits[0][:2], True, finding) for finding in later], 0
    for finding in earlier:
        start, _, new = finding.edits[0]
        placed.append((start + growth, start + growth + len(new), False, finding))
        growth += _growth(finding)

    groups: list[tuple[int, int, list[Finding], list[Finding]]] = []  # a span of `between`; the earlier; the later
    for start, end, is_later, finding in sorted(placed, key=lambda each: each[:3]):
        first, last, olds, news = groups[-1] if groups else (0, -1, [], [])
        if start < last or (start == last and (is_later or news)):
            groups[-1] = first, max(last, end), olds, news
        else:
            groups.append((start, end, olds := [], news := []))
        (news if is_later else olds).append(finding)

    found, growth = [], 0
    for start, end, olds, news in groups:
        origin = start - growth
        growth += sum(map(_growth, olds))
        if not (olds and news):
            found += olds + [_moved(finding, origin - start) for finding in news]
            continue
        result = between[start:end]
        for a, b, new in (finding.edits[0] for finding in reversed(news)):
            result[a - start : b - start] = new
        if edit := narrowed(words[origin : end - growth], result, origin):
            found.append(Finding((edit,), olds[0].tag, min(finding.confidence for finding in olds + news)))
    return found
