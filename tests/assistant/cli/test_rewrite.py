import json
import zipfile

import pytest

from emendo import Document

WRITTEN, SPOKEN = "🙂 Hello.\r\n\r\nWe paid $5 for `x2`.", "🙂 Hello.\r\n\r\nWe paid five dollars for `x2`."
REWRITE = ("rewrite", "--mode", "spoken")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_byte_outside_an_edit_is_kept(emendo, tmp_path, encoding):
    file = tmp_path / "a.md"
    file.write_bytes(WRITTEN.encode(encoding))
    assert emendo(*REWRITE, file) == (0, SPOKEN.encode(encoding), "")
    assert emendo(*REWRITE, file, "--in-place") == (0, b"", "")
    status, out, err = emendo(*REWRITE, file)
    assert (status, out) == (0, SPOKEN.encode(encoding))
    assert err.startswith("Nothing to rewrite.")


def test_json_lists_the_edits(emendo, tmp_path):
    file = tmp_path / "a.md"
    file.write_bytes(WRITTEN.encode())
    [edit] = json.loads(emendo(*REWRITE, file, "--format", "json")[1])["suggestions"]
    assert [edit[key] for key in ("tag", "line", "column", "replacements")] == ["MONEY", 3, 9, ["five dollars"]]
    with pytest.raises(SystemExit, match="2"):
        emendo(*REWRITE, file, "--format", "json", "--in-place")
    assert file.read_bytes() == WRITTEN.encode()


def test_a_docx_takes_tracked_changes(emendo, tmp_path, make_docx):
    file, out = tmp_path / "a.docx", tmp_path / "b.docx"
    file.write_bytes(make_docx("<w:p><w:r><w:t>We saw 1</w:t></w:r><w:r><w:t>2 birds.</w:t></w:r></w:p>"))
    assert emendo(*REWRITE, file, "-o", out, "--track-changes") == (0, b"", "")
    assert Document.read(out).text == "We saw twelve birds."
    with zipfile.ZipFile(out) as archive:
        assert b"<w:del " in archive.read("word/document.xml")
