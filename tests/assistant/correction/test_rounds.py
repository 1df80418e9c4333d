from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emendo.correction.finding import Finding
from emendo.correction.rounds import composed, corrected, fluency
from emendo.words import Edit, charged, split_words, texts


def finding(start, end, new, confidence=0.9):
    return Finding((Edit(start, end, tuple(new.split())),), "OTHER", confidence)


def applied(words, findings):
    words = list(words)
    for start, end, new in (each.edits[0] for each in reversed(findings)):
        words[start:end] = new
    return words


@pytest.mark.parametrize(
    ("earlier", "later", "both"),
    [
        ([finding(0, 0, "x y")], [finding(5, 6, "z")], [finding(0, 0, "x y"), finding(3, 4, "z")]),
        ([finding(1, 2, "x")], [finding(1, 2, "y", 0.6)], [finding(1, 2, "y", 0.6)]),
        ([finding(1, 2, "")], [finding(1, 2, "y")], [finding(1, 3, "y")]),
        ([finding(1, 1, "x")], [finding(1, 2, "")], []),
    ],
)
def test_later_edits_are_placed_on_the_original(earlier, later, both):
    assert composed(list("abcd"), earlier, later) == both


def findings_on(data, words):
    found, at = [], 0
    while (start := at + data.draw(st.integers(0, 4))) <= len(words):
        end = min(start + data.draw(st.integers(0, 2)), len(words))
        new = " ".join(data.draw(st.lists(st.sampled_from("abxy"), min_size=int(start == end), max_size=2)))
        found.append(finding(start, end, new))
        at = charged(found[-1].edits[0]).stop
    return found


@given(st.data())
def test_composed_edits_do_what_the_rounds_did_and_never_overlap(data):
    words = list("abcdefgh")
    earlier = findings_on(data, words)
    later = findings_on(data, applied(words, earlier))
    both = composed(words, earlier, later)
    assert applied(words, both) == applied(applied(words, earlier), later)
    assert all(a.edits[0].end <= b.edits[0].start for a, b in pairwise(both))


def test_a_corrected_sentence_is_spaced_as_if_typed():
    words = corrected(
        split_words('The however he said "go home" ,ok'),
        [finding(0, 1, ""), finding(2, 2, ","), finding(5, 6, "Go"), finding(10, 10, ".")],
    )
    typed = split_words('however, he said "Go home" ,ok.')
    assert (texts(words), [word.spaced for word in words]) == (texts(typed), [word.spaced for word in typed])


def test_fluency_falls_with_doubt():
    assert fluency(np.zeros(3)) == 1
    assert fluency(np.array([0.5, 0.5])) == pytest.approx(1 / (1 + np.log(2)))
    assert fluency(np.ones(3)) > 0
