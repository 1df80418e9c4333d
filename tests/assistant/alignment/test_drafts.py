import pytest
from hypothesis import given
from hypothesis import strategies as st

from emendo import Document, compare_drafts
from emendo.alignment import drafts
from emendo.alignment.pairing import pair_sentences

OWLS, RAIN, BUS = "Owls hunt mice at night.", "It rained for three days.", "The last bus leaves at ten."


def changes(old, new, syntax="plain"):
    found = compare_drafts(Document(old, syntax=syntax), Document(new, syntax=syntax))
    return [(x.kind, x.old and old[slice(*x.old)], x.new and new[slice(*x.new)]) for x in found]


def test_whole_sentences_need_no_model(monkeypatch):
    monkeypatch.setattr(drafts, "prepare_aligner", None)
    assert changes(f"{OWLS} {RAIN} {BUS}", f"🙂\n\n{BUS}\n\n{OWLS} {RAIN}") == [
        ("new", None, "🙂"),
        ("moved", BUS, BUS),
    ]
    assert changes(f"{OWLS} {RAIN} {BUS}", f"{OWLS} {BUS}") == [("removed", RAIN, None)]
    assert (changes("", OWLS), changes(OWLS, ""), changes("", "")) == (
        [("new", None, OWLS)],
        [("removed", OWLS, None)],
        [],
    )


def test_markup_and_wrapping_are_no_change():
    assert changes("Owls hunt *mice* at night.", "Owls hunt mice\r\nat **night**.", "markdown") == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("She bought a small house.", "She purchased a small house.", [("reworded", "bought", "purchased")]),
        (
            "We met the team on Monday.",
            "On Monday we met the team.",
            [("moved", "on Monday", "On Monday"), ("reworded", "We", "we")],
        ),
        ("The results were clear.", "The results were very clear.", [("new", None, "very")]),
        ("We set `a=1` in each run.", "We set `a=2` in each run.", [("reworded", "`a=1`", "`a=2`")]),
    ],
)
def test_within_a_sentence(models, old, new, expected):
    assert changes(old, new, "markdown") == expected


def test_a_split_sentence_is_not_new(models):
    old = "The bridge opened in 1932 and it carries eight lanes of traffic."
    found = changes(old, "The bridge opened in 1932. It carries eight lanes of traffic.")
    assert found
    assert all(set((was or "").split() + (now or "").split()) <= {"and", "it", ".", "It"} for _, was, now in found)


def test_an_unrelated_sentence_in_the_same_place_is_new(models):
    new = "Please send your invoice before Friday."
    assert changes(f"{OWLS} {RAIN} {BUS}", f"{OWLS} {new} {BUS}") == [("removed", RAIN, None), ("new", None, new)]


def test_a_sentence_too_long_for_the_model_is_still_compared(models):
    old = " ".join(f"w{i}" for i in range(400))
    assert changes(old, old.replace("w7 ", "")) == [("removed", "w7", None)]


DRAFT = st.lists(st.lists(st.sampled_from("abcdef."), min_size=1, max_size=4).map(tuple), max_size=7)


@given(DRAFT, DRAFT)
def test_a_sentence_is_in_one_group_at_most_and_with_its_neighbours(old, new):
    groups = pair_sentences(old, new)
    for side, draft in enumerate((old, new)):
        taken = [i for group in groups for i in group[side]]
        assert len(taken) == len(set(taken) & set(range(len(draft))))
        assert all(group[side] == list(range(group[side][0], group[side][-1] + 1)) for group in groups)
