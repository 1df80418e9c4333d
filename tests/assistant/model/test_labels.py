import pytest

from emendo.model.inputs import runs, writer_source, writer_target
from emendo.model.labels import apply_label, labels_for
from emendo.words import narrowed, split_words


@pytest.mark.parametrize(
    ("old", "new", "label"),
    [
        ("he go", "he goes", "0||third"),
        ("two child", "two children", "0||plural"),
        ("go school", "go to school", "0|to|"),
        ("Dog ran", "The dog ran", "0|the|lower"),
        ("The people ran", "People ran", "1||capital"),
        ("go for buying", "go to buy", "1|to|base"),
        ("ran , he", "ran . He", "1|.|capital"),
        ("it my self", "it myself", "0||join"),
        ("Why my son can", "Why can my son", "0||swap 2 1"),
    ],
)
def test_one_label_says_a_whole_edit(old, new, label):
    edit = narrowed(old.split(), new.split())
    assert next(labels_for(old.split(), edit)) == label
    assert apply_label(old.split(), edit.start, label) == edit


@pytest.mark.parametrize("label", ["0||join", "0||swap 1 1", "2||", "0||plural", "1|the|", "other"])
def test_a_label_that_does_not_fit_gives_no_edit(label):
    assert apply_label(["to", "the"], 1, label) is None


def test_the_writers_brackets_and_bars_are_ours_alone():
    words = split_words("He go [a|b] every days")
    assert writer_source(words, runs([1, 8, 9])) == "He [ go] (a/b) every [ days]"
    assert writer_target([["goes"], [], ["day", "."]]) == "goes | | day. |"
