import json

import pytest


@pytest.fixture
def drafts(tmp_path):
    old, new = tmp_path / "old.txt", tmp_path / "new.md"
    old.write_bytes("She bought a small house.\r\n\r\nIt rained. We left. They sang.".encode("utf-16"))
    new.write_bytes(b"She **purchased** a small house.\n\nThey sang. It rained. We left.")
    return old, new


def test_as_text(emendo, drafts):
    old, new = drafts
    lines = f"{new}:1:7: reworded “bought” → “purchased”\n{new}:3:1: moved “They sang.” from 3:21\n"
    assert emendo("align", old, new) == (1, lines.encode(), "")
    assert emendo("align", old, old) == (0, b"", "")


def test_as_json(emendo, drafts):
    report = json.loads(emendo("align", "--format", "json", *drafts)[1])
    assert (report["version"], [change["kind"] for change in report["changes"]]) == (1, ["reworded", "moved"])
    place = {"start": 4, "end": 10, "line": 1, "column": 5}
    assert report["changes"][0]["old"] == {"file": str(drafts[0]), **place, "text": "bought"}


def test_a_missing_draft_is_named(emendo, drafts):
    status, out, err = emendo("align", drafts[0], "absent.txt")
    assert (status, out, "absent.txt" in err) == (2, b"", True)
