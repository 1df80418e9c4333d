import pytest

from emendo.spelling.dialects import spelled_in
from emendo.spelling.mixing import ordinary_words, rival_spellings


@pytest.mark.parametrize(
    "row",
    [
        "color colour colour colour",
        "center centre centre centre",
        "traveled travelled travelled travelled",
        "defense defence defence defence",
        "analyze analyse analyze analyse",
        "skeptical sceptical skeptical sceptical",
        "pajamas pyjamas pyjamas pyjamas",
    ],
)
def test_each_spelling_leads_to_each_dialects(row):
    for word in row.split():
        assert " ".join(spelled_in(x, word) for x in ("american", "british", "canadian", "australian")) == row


def test_britain_takes_both_ise_and_ize_and_australia_one():
    assert [spelled_in("british", word) for word in ("realise", "realize")] == ["realise", "realize"]
    assert spelled_in("australian", "realize") == "realise"


@pytest.mark.parametrize("dialect", ["american", "british", "canadian", "australian"])
@pytest.mark.parametrize(
    "word", "advise size prize seize surprise filled filed four tour tire check poet acre femme".split()
)
def test_words_that_only_look_like_variants_stay(dialect, word):
    assert spelled_in(dialect, word) == word


@pytest.mark.parametrize(
    "text", ["a licence to license", "one metre of the meter", "filled and filed", "check the cheque"]
)
def test_two_words_are_no_mix(text):
    assert rival_spellings([ordinary_words(text)]) == [()]
