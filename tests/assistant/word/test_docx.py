import io
import zipfile
from dataclasses import replace

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from emendo import Document, EmendoError, limits

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
BOLD = "<w:rPr><w:b/></w:rPr>"
BY_ANN = 'w:author="Ann" w:date="2026-01-01T00:00:00Z"'


def run(text, properties=""):
    return f'<w:r>{properties}<w:t xml:space="preserve">{text}</w:t></w:r>'


def field(code, result):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{x}"/></w:r>' for x in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{run(result)}{end}"


def paragraph(*runs, style=""):
    return "<w:p>" + f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' * bool(style) + "".join(runs) + "</w:p>"


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def letters(data, view="accepted", part="word/document.xml"):
    """Each character with whether it is bold, after Emendo's revisions are all accepted or all rejected."""
    hidden = f"{W}del" if view == "accepted" else f"{W}ins"
    return [
        (character, node.getparent().find(f"{W}rPr/{W}b") is not None)
        for node in etree.fromstring(parts(data)[part]).iter(f"{W}t", f"{W}delText")
        if not any(x.get(f"{W}author") == "Emendo" for x in node.iterancestors(hidden))
        for character in node.text or ""
    ]


def changed(data, old, new, **options):
    document = Document.from_bytes(data, "a.docx")
    assert old in document.text
    return replace(document, text=document.text.replace(old, new)).to_bytes(**options)


def test_only_the_writers_prose_is_read(make_docx):
    data = make_docx(
        paragraph(run("Results"), style="Heading1"),
        paragraph(run("It is "), f"<w:del w:id='1' {BY_ANN}><w:r><w:delText>teh </w:delText></w:r></w:del>",
                  f"<w:ins w:id='2' {BY_ANN}>{run('new')}</w:ins>", run(" in "), field("REF a", "Tabel 1"), run(".")),
        paragraph(run("Their words."), style="Quote"),
        paragraph(run("Call "), run("teh()", '<w:rPr><w:rFonts w:ascii="Consolas"/></w:rPr>'),
                  run("teh", "<w:rPr><w:vanish/></w:rPr>"), "<w:r><w:br/></w:r>", run("Next line")),
        f"<w:tbl><w:tr><w:tc>{paragraph(run('A cell'))}</w:tc></w:tr></w:tbl>",
        footnote=paragraph(run("A note.")),
    )  # fmt: skip
    document = Document.from_bytes(data, "a.docx")
    assert "It is new in Tabel 1." in document.text
    expected = ["Results", "It is new in Zed.", "Call Zed", "Next line", "A cell", "A note."]
    assert [sentence.text for sentence in document.sentences()] == expected
    edited = replace(document, text=document.text.replace("is new", "is brand new"))
    assert edited.sentences()[1].text == "It is brand new in Zed."
    assert document.to_bytes() == document.to_bytes(track_changes=True) == data


@pytest.mark.parametrize("track", [False, True])
def test_a_word_across_runs_keeps_each_letters_formatting(make_docx, track):
    data = make_docx(paragraph(run("A "), run("sup", BOLD), run("rise.")))
    fixed = changed(data, "suprise", "surprise", track_changes=track)
    assert letters(fixed) == letters(make_docx(paragraph(run("A "), run("surp", BOLD), run("rise."))))
    assert {name for name, part in parts(fixed).items() if part != parts(data)[name]} == {"word/document.xml"}
    assert len(docx.Document(io.BytesIO(fixed)).paragraphs) == 1


def test_a_sentence_goes_on_after_a_formula(make_docx):
    formula = '<oMath xmlns="http://schemas.openxmlformats.org/officeDocument/2006/math"><r><t>a=b</t></r></oMath>'
    data = make_docx(paragraph(run("We get")), paragraph(formula), paragraph(run("where it holds.")))
    assert [x.text for x in Document.from_bytes(data, "a.docx").sentences()] == ["We get", "Zed where it holds."]


def test_a_move_is_one_revision(make_docx):
    data = make_docx(paragraph(run("Why she could not go?")))
    root = etree.fromstring(
        parts(changed(data, "she could not", "could not she", track_changes=True))["word/document.xml"]
    )
    assert [len(root.findall(f".//{W}{name}")) for name in ("del", "ins")] == [1, 1]


def test_a_fix_inside_someones_insertion(make_docx):
    data = make_docx(paragraph(f"<w:ins w:id='7' {BY_ANN}>{run('He go home.')}</w:ins>"))
    root = etree.fromstring(parts(changed(data, "go", "goes", track_changes=True))["word/document.xml"])
    insertions = [(x.get(f"{W}author"), "".join(x.itertext())) for x in root.find(f".//{W}p")]
    assert insertions == [("Ann", "He go"), ("Emendo", "goes"), ("Ann", " home.")]
    ids = [x.get(f"{W}id") for x in root.iter(f"{W}ins", f"{W}del")]
    assert len(set(ids)) == len(ids) == 4


def test_a_footnote_is_written_to_its_own_part(make_docx):
    data = make_docx(paragraph(run("Text.")), footnote=paragraph(run("A noet.")))
    fixed = changed(data, "noet", "note")
    assert "".join(c for c, _ in letters(fixed, part="word/footnotes.xml")) == "A note."
    assert parts(fixed)["word/document.xml"] == parts(data)["word/document.xml"]


WORDS = st.lists(st.sampled_from(["the ", "cat", "cats ", " ", ", ", "a ", "🙂", "é"]), min_size=1, max_size=3).map(
    "".join
)
WRAPPERS = ["{}", "<w:hyperlink w:anchor='a'>{}</w:hyperlink>", f"<w:ins w:id='9' {BY_ANN}>{{}}</w:ins>"]
RUNS = st.builds(
    lambda x, bold, wrapper: wrapper.format(run(x, BOLD * bold)), WORDS, st.booleans(), st.sampled_from(WRAPPERS)
)


@settings(max_examples=60)
@given(runs=st.lists(RUNS, max_size=4), new=WORDS, start=st.integers(1, 20), length=st.integers(0, 8))
def test_any_change_can_be_accepted_or_rejected(make_docx, runs, new, start, length):
    data = make_docx(paragraph(run("X "), *runs), bare=True)
    old = Document.from_bytes(data, "a.docx")
    edited = replace(old, text=old.text[:start] + new + old.text[start + length :])
    direct, tracked = edited.to_bytes(), edited.to_bytes(track_changes=True)
    assert Document.from_bytes(direct, "a.docx").text == Document.from_bytes(tracked, "a.docx").text == edited.text
    assert letters(tracked, "rejected") == letters(data)


@pytest.mark.parametrize(("old", "new", "cause"), [("Tabel", "Table", "a field"), ("See", "See\n\n", "paragraphs")])
def test_what_cannot_be_written_is_refused(make_docx, old, new, cause):
    with pytest.raises(EmendoError, match=cause):
        changed(make_docx(paragraph(run("See "), field("REF a", "Tabel 1"))), old, new)


def test_bad_files(make_docx, monkeypatch):
    good, empty = make_docx(paragraph(run("Text."))), io.BytesIO()
    zipfile.ZipFile(empty, "w").close()
    causes = {
        good[:2000]: "damaged",
        b"plain text": "not a .docx",
        b"\xd0\xcf\x11\xe0" + bytes(100): "password-protected",
        empty.getvalue(): "not a Word document",
        make_docx("<w:p>"): "word/document.xml is damaged",
        make_docx("<w:sdt>" * 400 + "</w:sdt>" * 400): "depth",
    }
    for data, cause in causes.items():
        with pytest.raises(EmendoError, match=f"a.docx: .*{cause}"):
            Document.from_bytes(data, "a.docx")
    monkeypatch.setattr(limits, "DOCX_BYTES", 2 * len(good))
    with pytest.raises(EmendoError, match="unpacks to more than the limit"):
        Document.from_bytes(good, "a.docx")
