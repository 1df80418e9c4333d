import codecs
import errno
import os
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emendo import Document, EmendoError, limits

TEXT = "“Café”\u00a0menu\r\nline\rlast"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("cp1252"),
        codecs.BOM_UTF16_LE + TEXT.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    ],
)
def test_each_encoding_is_read_and_kept(data):
    document = Document.from_bytes(data)
    assert (document.text, document.to_bytes()) == (TEXT, data)


@given(st.binary() | st.text().map(str.encode))
def test_whatever_opens_is_saved_as_it_came(data):
    try:
        document = Document.from_bytes(data)
    except EmendoError as error:
        assert str(error).startswith("the input: ")
    else:
        assert document.to_bytes() == data


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        (b"PK\x03\x04\x14\0", "binary"),
        (b"%PDF-1.4\n", "binary"),
        ("café ".encode() + b"\xff", "see byte 6"),
    ],
)
def test_what_is_not_text_is_refused(data, cause):
    with pytest.raises(EmendoError, match=cause):
        Document.from_bytes(data)


@pytest.mark.parametrize(
    ("size", "cause"),
    [(limits.TEXT_BYTES + 1, "larger than the limit of 20 MB"), (limits.LINE_CHARACTERS + 1, "line 1 is longer")],
)
def test_past_a_limit_comes_a_refusal(tmp_path, size, cause):
    (tmp_path / "huge.txt").write_bytes(b"a" * size)
    with pytest.raises(EmendoError, match=f"huge.txt: {cause}"):
        Document.read(tmp_path / "huge.txt")


def test_the_syntax_comes_from_the_extension_unless_it_is_named():
    assert [Document.from_bytes(b"", x).syntax for x in ("a.MD", "a.tex", "a.log")] == ["markdown", "latex", "plain"]
    assert Document.from_bytes(b"", "a.md", syntax="latex").syntax == "latex"


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "essay.txt"
    path.write_bytes(b"old")
    with pytest.raises(EmendoError, match="cp1252 has no character"):
        Document("🙂", "cp1252").write(path)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(EmendoError, match="no space left"):
        Document("new").write(path)
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [("essay.txt", b"old")]


@posix
def test_a_write_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.write_bytes(b"old")
    real.chmod(0o640)
    link.symlink_to(real)
    Document("new").write(link)
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o640)


def test_reading_can_be_cancelled_and_begun_again():
    def cancel(_, done, total):
        if done:
            raise TimeoutError

    document = Document("One is here.\n\nTwo is here.")
    with pytest.raises(TimeoutError):
        document.sentences(progress=cancel)
    assert [each.start for each in document.sentences()] == [0, 14]


PASSAGES = [
    "The colour is red. It is.",
    "My color, your color.",
    "# A title",
    "```",
    "Le chat est sur la table. Oui.",
    "",
]


@given(st.lists(st.lists(st.sampled_from(PASSAGES)).map("\n\n".join), min_size=2, max_size=3))
def test_an_edited_document_reads_as_a_new_one_does(versions):
    document = Document(syntax="markdown")
    for text in versions:
        document = replace(document, text=text)
        edited, new = (
            [(x, x.spans) for x in each.sentences()] for each in (document, Document(text, syntax="markdown"))
        )
        assert edited == new


def test_reading_a_plain_text_reports_before_any_passage_is_cut_and_never_goes_back():
    shares = []
    Document("One is here.\n\nTwo is here.\n\n" * 20).sentences(progress=lambda _, a, b: shares.append(a / b))
    assert shares == sorted(shares)
    assert shares.count(0) > 40
    assert shares.count(1) > 40
