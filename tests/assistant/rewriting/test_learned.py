"""The learned modes, with the real models."""

import gc
import weakref

import pytest

from emendo import Document, Rewriter, apply_suggestions
from emendo.rewriting import rewriter as module
from emendo.rewriting.learned import MODES
from emendo.rewriting.meaning import keeps_meaning
from emendo.words import split_words, texts

LONG = "The museum opened in 1994 after a long campaign, and it now holds the largest collection of maps in Norway."


@pytest.fixture(scope="module")
def rewrite(checker):
    rewriter = Rewriter()

    def rewrite(mode, text, syntax="plain", **options):
        found = rewriter.rewrite(Document(text, syntax=syntax), mode, checker=checker, **options)
        return apply_suggestions(text, found), [edit.tag for edit in found]

    return rewrite


@pytest.mark.parametrize(
    ("mode", "text", "gone", "come", "tag"),
    [
        ("split", LONG, ", and it", "campaign. ", "SPLIT"),
        ("fuse", "We visited a museum. The museum holds many maps.", ". The", "holds many maps.", "RELATIVE"),
        ("simplify", "The villagers purchased numerous boats.", "purchased", "bought", "SUBSTITUTION"),
        ("shorten", "We left the house early in order to catch the train.", "in order", "to catch", "DELETION"),
        ("formal", "We don't know the answer.", "don't", "We do not know the answer.", "CONTR"),
        ("formal", "can u send me the report pls", " u ", "you", "WORDING"),
        ("postedit", "The army crossed the the river in spring.", "the the", "crossed the river", "DET"),
    ],
)
def test_each_mode(rewrite, mode, text, gone, come, tag):
    result, tags = rewrite(mode, text)
    assert (gone in result, come in result, tag in tags) == (False, True, True), result


@pytest.mark.parametrize("mode", MODES)
def test_names_numbers_markup_and_other_languages_stay(rewrite, mode):
    text = (
        "# Results for Łódź\n\nIt is important to note that **Dvořák** did not utilize the `tool` in 2019,\r\n"
        "and he departed to 東京 with 3 of his colleagues. He wasn't there for [very long](http://a.example).\n\n"
        "Ceci est une phrase qui est écrite dans une autre langue, et elle doit rester comme elle est.\n"
    )
    result, _ = rewrite(mode, text, "markdown")
    assert keeps_meaning(texts(split_words(text)), texts(split_words(result)))
    kept = ("# Results for Łódź\n", "**Dvořák**", "`tool`", "\r\n", "東京", "](http://a.example)", text[-96:])
    assert [part for part in kept if part not in result] == []


def test_fuse_stays_inside_a_paragraph(rewrite, make_docx):
    assert rewrite("fuse", "We visited a museum.\n\nThe museum holds many maps.")[1] == []
    paragraphs = (f"<w:p><w:r><w:t>{x}</w:t></w:r></w:p>" for x in ("We visited a museum.", "It holds many maps."))
    assert Rewriter().rewrite(Document.from_bytes(make_docx(*paragraphs), "a.docx"), "fuse") == []


def test_where_nothing_is_better_nothing_is_offered(rewrite):
    assert rewrite("split", "We left early.")[1] == rewrite("formal", "The results are shown below.")[1] == []
    assert rewrite("simplify", "word " * 400)[1] == []


def test_the_grammar_pass_can_be_asked_for(rewrite):
    assert "holds" in rewrite("split", LONG.replace("holds", "hold"), grammar=True)[0]


def test_idle_models_are_let_go(models, monkeypatch):
    monkeypatch.setattr(module, "_IDLE", 0.3)
    rewriter = Rewriter()
    rewriter.rewrite(LONG, "split", grammar=False)
    loaded = weakref.ref(rewriter._learned["auto"])
    rewriter._timer.join()
    gc.collect()
    assert loaded() is None
    assert rewriter.rewrite(LONG, "split", grammar=False)


def test_a_translation_that_is_mostly_repeats_is_repaired(rewrite):
    assert rewrite("postedit", "They said a prayer" + " prayer" * 60 + ".")[0] == "They said a prayer."
