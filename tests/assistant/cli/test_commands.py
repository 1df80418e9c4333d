import io
import json
import sys
import zipfile

import pytest

from emendo import Document, Memory, Settings
from emendo.cli import main as cli

WRONG = "🙂 Hello.\r\n\r\nThe best way is definetely by air."
RIGHT = WRONG.replace("definetely", "definitely")
OFFLINE = """
import atexit, os, sys
def forbid(event, arguments):
    if event.startswith("socket.") and event != "socket.gethostname":
        os._exit(97)
sys.addaudithook(forbid)
atexit.register(lambda: {"torch", "transformers", "spacy", "huggingface_hub"} & set(sys.modules) and os._exit(98))
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "Álvaro's essay.txt"
    path.write_bytes(WRONG.encode())
    return path


def test_check_as_text(emendo, file):
    status, out, err = emendo("check", file)
    assert (status, err) == (1, "")
    assert out.decode().startswith(f"{file}:3:17: SPELL Write “definitely” instead of “definetely”.")


def test_check_as_json(emendo, file):
    status, out, _ = emendo("check", "--format", "json", file)
    report = json.loads(out)
    [found] = report.pop("suggestions")
    assert (status, report) == (1, {"version": 1})
    assert 0.5 <= found.pop("confidence") <= 1
    assert "spelling" in found.pop("message")
    assert found.pop("replacements")[0] == "definitely"
    position = {"start": 28, "end": 38, "line": 3, "column": 17}
    assert found == {"file": str(file), "tag": "SPELL", "original": "definetely", **position}


def test_a_clean_file(emendo, file):
    file.write_bytes(RIGHT.encode())
    assert emendo("check", file) == (0, b"", "")
    assert emendo("fix", "--diff", file) == (0, b"", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_fix_prints_or_writes_the_same_bytes(emendo, file, tmp_path, encoding):
    wrong, right = WRONG.encode(encoding), RIGHT.encode(encoding)
    file.write_bytes(wrong)
    assert emendo("fix", file) == (0, right, "")
    assert emendo("fix", file, "-o", tmp_path / "out.txt") == (0, b"", "")
    assert ((tmp_path / "out.txt").read_bytes(), file.read_bytes()) == (right, wrong)
    assert emendo("--device", "cpu", "fix", "--in-place", file) == (0, b"", "")
    assert file.read_bytes() == right


def test_diff(emendo, file):
    marker = b"\n\\ No newline at end of file\n"
    lines = b"-The best way is definetely by air." + marker + b"+The best way is definitely by air." + marker
    assert emendo("fix", "--diff", file)[1].endswith(lines)
    assert emendo("fix", "--diff", file, "-o", file)[0] == 2
    assert file.read_bytes() == WRONG.encode()


def test_a_file_saved_during_the_check_is_not_overwritten(emendo, file, checker, monkeypatch):
    monkeypatch.setattr(cli, "Checker", lambda **_: file.write_bytes(b"newer") and checker)
    status, _, err = emendo("fix", "--in-place", file)
    assert (status, file.read_bytes()) == (2, b"newer")
    assert "changed while" in err


@pytest.mark.parametrize("command", ["check", "fix"])
@pytest.mark.parametrize(("name", "cause"), [("gone.txt", "no such file"), ("a.png", "binary"), (".", "a folder")])
def test_a_bad_file_gets_one_line(emendo, tmp_path, command, name, cause):
    (tmp_path / "a.png").write_bytes(b"\x89PNG\0\0")
    status, out, err = emendo(command, tmp_path / name)
    [line] = err.splitlines()
    assert (status, out) == (2, b"")
    assert str(tmp_path / name) in line
    assert cause in line


def test_the_files_after_a_bad_one_are_checked(emendo, file):
    status, out, _ = emendo("check", "gone.txt", file)
    assert (status, out.count(b"SPELL")) == (2, 1)


def test_an_output_that_cannot_be_written(emendo, file):
    status, _, err = emendo("fix", file, "-o", file.parent / "gone" / "out.txt")
    assert status == 2
    assert "could not write" in err


@pytest.mark.parametrize("arguments", [["-", "--in-place"], ["a", "--in-place", "--diff"], ["a", "--in-place", "-ob"]])
def test_options_that_conflict(arguments):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["fix", *arguments])


def test_syntax_can_be_named(emendo, file):
    file.write_bytes(b"```\nThe best way is definetely by air.\n```\n")
    assert (emendo("check", file)[0], emendo("check", "--syntax", "markdown", file)[0]) == (1, 0)


def test_check_follows_latex_includes_once_each(emendo, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "main.tex").write_bytes(b"\\include{parts/one}\n\\input{gone}\n% \\input{unused}\n")
    (tmp_path / "parts/one.tex").write_bytes(b"It was beautifull.\n\\input{parts/two.tex}")
    (tmp_path / "parts/two.tex").write_bytes(b"It was wonderfull.\n\\input{main}")
    status, out, err = emendo("check", "--format=json", tmp_path / "main.tex", tmp_path / "parts/one.tex")
    found = [(each["file"], each["original"]) for each in json.loads(out)["suggestions"]]
    assert found == [(str(tmp_path / "parts/one.tex"), "beautifull"), (str(tmp_path / "parts/two.tex"), "wonderfull")]
    assert (status, err.count("\n"), "brings in gone" in err) == (2, 1, True)


@pytest.mark.parametrize("flags", [[], ["--track-changes"]])
def test_fix_a_docx(emendo, tmp_path, make_docx, flags):
    (tmp_path / "a.docx").write_bytes(make_docx("<w:p><w:r><w:t>It was beautifull.</w:t></w:r></w:p>"))
    assert b"+It was beautiful." in emendo("fix", "--diff", tmp_path / "a.docx")[1]
    assert emendo("fix", tmp_path / "a.docx", "--in-place", *flags) == (0, b"", "")
    assert Document.read(tmp_path / "a.docx").text == "It was beautiful."
    with zipfile.ZipFile(tmp_path / "a.docx") as archive:
        assert (b"beautifull</w:delText>" in archive.read("word/document.xml")) == bool(flags)


def test_only_a_docx_tracks_changes(emendo, file):
    assert emendo("fix", "--track-changes", file)[::2] == (
        2,
        f"emendo: {file}: only a .docx can hold tracked changes\n",
    )


def test_a_mix_of_spellings_is_pointed_out_but_not_fixed(emendo, file):
    file.write_bytes(b"I like the colour. You like the color.")
    [found] = json.loads(emendo("check", "--format=json", file)[1])["suggestions"]
    assert (found["original"], found["replacements"], found["automatic"]) == ("color", ["colour"], False)
    assert emendo("fix", file)[1] == file.read_bytes()
    assert emendo("fix", "--dialect", "american", file)[1] == b"I like the color. You like the color."


@pytest.mark.parametrize("way", ["dictionary", "rejection", "switch", "project"])
def test_what_the_writer_taught_applies_here_too(emendo, file, checker, way):
    {
        "dictionary": lambda: Memory.store_words(add=["definetely"]),
        "rejection": lambda: Memory.store_rejections(add=checker.check(WRONG)),
        "switch": lambda: Settings.store(disabled=["SPELL"]),
        "project": lambda: (file.parent / "emendo-words.txt").write_bytes(b"definetely"),
    }[way]()
    assert emendo("check", file) == (0, b"", "")


def test_progress_is_shown_on_a_terminal(emendo, file, monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    file.write_bytes(b"No other test has this sentence.")
    emendo("fix", file)
    assert "Checking" in terminal.getvalue()


def test_a_flag_overrides_the_setting(file, checker, monkeypatch):
    asked = []
    monkeypatch.setattr(cli, "Checker", lambda **options: asked.append(options["light"]) or checker)
    Settings.store(light=True)
    cli.main(["fix", str(file)])
    cli.main(["fix", "--no-light", str(file)])
    assert asked == [True, False]


def test_after_set_up_no_socket_is_opened_and_torch_is_not_imported(models, run):
    strict = {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "error::EncodingWarning"}
    done = run("fix", "-", stdin=WRONG.encode(), first=OFFLINE, env=strict | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stdout, done.stderr) == (0, RIGHT.encode(), b"")
    assert run("setup", first=OFFLINE).returncode == 0
    assert run("--version", first=OFFLINE + "import socket; socket.socket()").returncode == 97
