import json

import pytest

from emendo import Document, Memory, Settings, apply_suggestions
from emendo.advice import fingerprint
from emendo.words import Edit

WRONG = "We saw a beautifull garden there."


def test_version_1_opens(empty_home):
    empty_home.mkdir()
    (empty_home / "dictionary.json").write_bytes(b'{"version": 1, "words": ["Qiao"]}')
    (empty_home / "rejections.json").write_bytes(b'{"version": 1, "rejections": {"ab": ["DET", "2026-12-25"]}}')
    assert Memory.load() == Memory(words=frozenset({"Qiao"}), rejections={"ab": ("DET", "2026-12-25")})


def test_fingerprints_stay_what_stored_rejections_expect():
    assert (
        fingerprint(("So", "far", "he", "go", "to", "a", "school"), Edit(3, 4, ("goes",))) == "62f0798bfd07e00e8bdf5dcb"
    )


def test_each_change_is_made_to_the_file_as_it_is_now(empty_home):
    Memory.store_words(add=["one", "two"])
    Memory.store_words(add=["three"], remove=["one"])
    assert json.loads((empty_home / "dictionary.json").read_bytes()) == {"version": 1, "words": ["three", "two"]}


@pytest.mark.parametrize("name", ["dictionary", "rejections"])
def test_a_damaged_file_is_set_aside_not_overwritten(empty_home, name):
    empty_home.mkdir()
    (empty_home / f"{name}.json").write_bytes(damaged := b'{"version": 1, "words": 3, "rejections": 3}')
    said = []
    Memory.store_words(add=["a"], notify=said.append)
    Memory.store_rejections(notify=said.append)
    [aside] = empty_home.glob("*.damaged-*")
    assert (aside.read_bytes(), str(aside) in said[0]) == (damaged, True)


def test_a_rejection_outlasts_edits_elsewhere_and_holds_no_words(checker, empty_home):
    Memory.store_rejections(add=checker.check(WRONG))
    assert b"beautiful" not in (empty_home / "rejections.json").read_bytes()
    found = checker.check(f"A new start.\n\nIt was beautifull. Then {WRONG.lower()}", memory=Memory.load())
    assert [each.start for each in found if each.tag == "SPELL"] == [21]
    Memory.store_rejections(remove=Memory.load().rejections)
    assert len(checker.check(WRONG, memory=Memory.load())) == 1


def test_the_nearest_project_list_is_read_and_can_be_switched_off(checker, tmp_path):
    (tmp_path / "emendo-words.txt").write_bytes("# ours\r\nbeautifull  Żuk # two\r\n".encode("utf-16"))
    memory = Memory.load(beside=tmp_path / "chapters" / "one.tex")
    assert memory.project_words == {"beautifull", "Żuk"}
    assert checker.check(WRONG, memory=memory) == []
    assert len(checker.check(WRONG, memory=memory, settings=Settings(project_words=False))) == 1


def test_an_own_word_still_gets_its_grammar_checked(checker):
    assert len(checker.check("She have a garden.", memory=Memory(words=frozenset({"have"})))) == 1


@pytest.mark.parametrize(
    ("dialect", "expected"),
    [
        ("auto", "We organised the color and the centre for Labor Day."),
        ("american", "We organized the color and the center for Labor Day."),
        ("british", "We organised the colour and the centre for Labor Day."),
        ("canadian", "We organized the colour and the centre for Labor Day."),
        ("australian", "We organised the colour and the centre for Labor Day."),
    ],
)
def test_dialects(checker, dialect, expected):
    text = "We organised the color and the centre for Labor Day."
    found = checker.check(text, settings=Settings(dialect=dialect))
    assert apply_suggestions(text, [each for each in found if each.tag == "SPELL"]) == expected


def test_a_correction_is_spelled_in_the_dialect(checker):
    for dialect, right in (("american", "favorite"), ("british", "favourite")):
        [found] = checker.check("It is my favourit book.", settings=Settings(dialect=dialect))
        assert found.replacements[0] == right


def test_the_rarer_spelling_is_pointed_out_and_code_does_not_count(checker):
    text = "The color is red. I like the colour. The colour is nice. Set `color` or `color`."
    [found] = checker.check(Document(text, syntax="markdown"))
    assert (found.start, found.replacements, found.automatic) == (4, ("colour",), False)


def test_sensitivity_orders_what_is_shown(checker):
    text = "In my opinion people is more happy in village, because there are less car and peoples knows each others."
    found = [checker.check(text, settings=Settings(sensitivity=x)) for x in ("careful", "balanced", "thorough")]
    assert 0 < len(found[0]) < len(found[2])
    assert [
        min(each.confidence for each in some) >= least for some, least in zip(found, (0.7, 0.5, 0.35), strict=True)
    ] == [True] * 3
