"""Correction with the real, quantized models."""

import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emendo import Checker, Document, Settings, Suggestion, apply_suggestions
from emendo.model.writer import Writer


def fixed(checker, text):
    return apply_suggestions(text, checker.check(text))


@pytest.mark.parametrize(
    ("wrong", "right", "tags"),
    [
        ("He go to school every days.", "He goes to school every day.", ["VERB:SVA", "NOUN:NUM"]),
        ("The best way is definetely by air.", "The best way is definitely by air.", ["SPELL"]),
        ("I am writing for apply for the position.", "I am writing to apply for the position.", None),
        ("Why she couldn't remember?", "Why couldn't she remember?", ["WO"]),
        ("I can do it my self.", "I can do it myself.", ["ORTH"]),
        ("However it was too late.", "However, it was too late.", ["PUNCT"]),
        ("They told us a interesting story.", "They told us an interesting story.", ["DET"]),
        ("My sister is teacher.", "My sister is a teacher.", ["DET"]),
    ],
)
def test_errors_are_fixed_and_named(checker, wrong, right, tags):
    suggestions = checker.check(wrong)
    assert apply_suggestions(wrong, suggestions) == right
    assert tags is None or [suggestion.tag for suggestion in suggestions] == tags
    assert all(0.5 <= suggestion.confidence <= 1 for suggestion in suggestions)


def test_a_second_round_finds_what_the_first_uncovered(checker):
    text = "She have many informations about this places which is near."
    right = "She has a lot of information about these places which are near."
    once, twice = (checker.check(text, settings=Settings(rounds=rounds)) for rounds in (1, 2))
    assert apply_suggestions(text, once) != apply_suggestions(text, twice) == right


def test_the_writer_is_asked_only_where_the_tagger_is_unsure(checker, monkeypatch):
    asked = []

    def write(self, sentences, spans, write=Writer.write):
        asked.extend(words[0].text for words in sentences)
        return write(self, sentences, spans)

    monkeypatch.setattr(Writer, "write", write)
    checker.check(
        "Our train left at noon. My brother have a new car. People is not agree of do that thing in the past."
    )
    assert asked == ["People"]


def test_several_workers_find_what_one_does(models, monkeypatch):
    text = " ".join(f"Number {i} was a beautifull house. She have sold {i} of them." for i in range(2, 12))
    found = []
    for cores in "13":
        monkeypatch.setenv("OMP_NUM_THREADS", cores)
        found.append(fixed(Checker(light=True, device="cpu"), text))
    assert found == [text.replace("full", "ful").replace("have", "has")] * 2


def test_light_mode_corrects_too(light_checker):
    assert fixed(light_checker, "She have a beautifull garden.") == "She has a beautiful garden."


def test_a_few_foreign_words_do_not_hide_an_english_sentence(checker):
    assert fixed(checker, "你好朋友 We recieved your letter.") == "你好朋友 We received your letter."


def test_a_sure_misspelling_is_marked_though_its_fix_is_unsure(checker):
    [found] = checker.check("The town has a very proferous market.")
    assert (found.replacements[0], found.confidence < 0.5) == ("prosperous", True)


def test_a_short_sentence_full_of_misspellings_is_still_english(checker):
    assert checker.check("My freind dont likes it.")


def test_context_ranks_spellings(checker):
    assert fixed(checker, "I went there wiht my friends.") == "I went there with my friends."
    assert fixed(checker, "This is the book wich I bought.") == "This is the book which I bought."


@pytest.mark.parametrize(
    "text",
    [
        "Uncommon: thrombocythaemia, leukocytosis.",
        "My favourite colour is grey, and my neighbor traveled to the theater.",
        "Ngozi Okwuosa showed the GPT results to Wojtek at NeurIPS.",
        "Open ~/notes/teh_plan.txt or write to adress@example.org.",
        "Nous avons passé une très belle journée avec nos amis.",
        "To my jesteśmy tutaj od wczoraj.",
        "Het is mooi weer, dus we gaan fietsen.",
        "Это предложение написано по-русски.",
        "",
        "12 345 🙂",
    ],
)
def test_correct_text_is_left_alone(checker, light_checker, text):
    assert checker.check(text) == light_checker.check(text) == []


def test_everything_outside_a_fix_is_kept(checker):
    text = "\t👩🏽‍🍳 “Fine,”\u00a0he said.  She don’t like it.\r\n\r\nI am definetely\u00a0here. \r"
    assert fixed(checker, text) == text.replace("don’t", "doesn’t").replace("definetely", "definitely")


CLEAN = 'The café is beautifull.\n\n"It\'s late," she said. He go to school every days.\n'


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        *(CLEAN.replace("\n", ending).encode() for ending in ("\r\n", "\r")),
        CLEAN.replace("\n\n", "\r\n\n").rstrip().encode(),
        *(CLEAN.replace(" ", space).encode() for space in ("\u00a0", "\u200b ", " \u200b")),
        CLEAN.replace("beauti", "beauti\u200b").replace(".", "\u200b.").encode(),
        unicodedata.normalize("NFD", CLEAN).encode(),
        CLEAN.replace('"It\'s late,"', "“It’s late,”").encode(),
    ],
)
def test_each_way_to_store_a_text_gets_the_same_suggestions(checker, data):
    def said(text):
        return [(each.tag, each.replacements[0], each.fingerprint) for each in checker.check(text)]

    document = Document.from_bytes(data)
    assert said(document) == said(CLEAN) != []
    assert document.to_bytes() == data


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        ("markdown", "# A title\n\nThe `wonderfull` flag is a\n**[wonder](wonderfull.md)** and a *{}* idea.\n"),
        ("latex", "\\section{{A title}}\nIt is $wonderfull$\\footnote{{What a {} day.}} here. % wonderfull\n"),
    ],
)
def test_markup_is_kept_round_a_fix(checker, syntax, text):
    wrong = Document(text.format("wonderfull"), syntax=syntax)
    assert apply_suggestions(wrong.text, checker.check(wrong)) == text.format("wonderful")


def test_a_very_long_sentence_is_checked_to_its_end(checker):
    start = "We bought " + "apples, pears, plums, " * 250
    suggestions = checker.check(start + "and some delicous cakes.")
    assert (suggestions[-1].start, suggestions[-1].replacements[0]) == (len(start) + 9, "delicious")


def test_words_of_many_pieces_do_not_overflow_the_tagger(checker):
    assert fixed(checker, "the x9q8z7w6v5k4j3 " * 90 + "is definetely long.").endswith("definitely long.")


def test_only_the_given_sentences_are_checked(checker):
    text = "It was beautifull. It was wonderfull."
    assert [s.start for s in checker.check(text, sentences=Document(text).sentences()[1:])] == [26]


def test_progress_can_cancel_and_the_checker_lives_on(checker):
    def cancel(*_):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        checker.check("This was a suprise for me.", progress=cancel)
    assert fixed(checker, "This was a suprise for me.") == "This was a surprise for me."


PIECES = ["he ", "go ", "the ", "the", "I ", "freind ", "However ", "don't ", ", ", ". ", "\n", "\r\n", "  ", "\t"]
PIECES += ["🙂", "[", "] ", "| ", "</s>", "<unk> ", "“", "” ", "3.5 ", "é", "\u200b", "-"]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_fixes_touch_only_letters_and_plain_punctuation(checker, text):
    def rest(text):
        return [c for c in text if not (c.isascii() and c.isalpha()) and c not in " .,;:!?'’-\u200b"]

    suggestions = checker.check(text)
    assert all(a.end <= b.start for a, b in pairwise(suggestions))
    assert rest(apply_suggestions(text, suggestions)) == rest(text)


def test_overlapping_suggestions_are_refused():
    with pytest.raises(ValueError, match="overlaps"):
        apply_suggestions("abcd", [Suggestion(i, i + 2, "SPELL", ("x",), 1.0, "") for i in (0, 1)])


def test_an_unknown_device_is_refused():
    with pytest.raises(ValueError, match="tpu"):
        Checker(device="tpu")
