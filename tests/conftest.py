"""The tests run the real models. They are set up once, into build/test-home, never into the writer's own folders."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import docx
import pytest
from hypothesis import settings

import emendo
from emendo.install.store import prepare_rewriter
from emendo.progress import silent

HOME = Path(__file__).parents[1] / "build" / "test-home" / "Álvaro"
os.environ["EMENDO_HOME"] = str(HOME)
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _default_settings():
    yield
    for path in HOME.glob("*.json"):
        path.unlink()
    shutil.rmtree(HOME / "recovery", ignore_errors=True)


@pytest.fixture(scope="session")
def models():
    emendo.set_up()
    prepare_rewriter(silent, silent)
    return HOME / "models"


@pytest.fixture(scope="session")
def checker(models):
    return emendo.Checker(device="cpu")


@pytest.fixture(scope="session")
def light_checker(models):
    return emendo.Checker(light=True, device="cpu")


@pytest.fixture
def empty_home(tmp_path, monkeypatch):
    home = tmp_path / "Álvaro"
    monkeypatch.setenv("EMENDO_HOME", str(home))
    yield home
    shutil.rmtree(home, ignore_errors=True)


@pytest.fixture
def run():
    """Run `emendo` in a process of its own, after any lines of Python in `first`."""

    def run(*arguments, stdin=b"", first="", env=None):
        code = f"{first}\nimport sys\nfrom emendo.cli.main import main\nsys.exit(main())"
        command = [sys.executable, "-c", code, *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, env=os.environ | (env or {}), check=False)

    return run


@pytest.fixture(scope="session")
def make_docx():
    """A .docx with python-docx's styles (none if `bare`) and the given XML as its body."""
    blank = io.BytesIO()
    docx.Document().save(blank)
    with zipfile.ZipFile(blank) as archive:
        template = {name: archive.read(name) for name in archive.namelist()}
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/footnotes"

    def make_docx(*body, footnote="", bare=False):
        parts = {"_rels/.rels": template["_rels/.rels"]} if bare else dict(template)
        parts["word/document.xml"] = f"<w:document {namespace}><w:body>{''.join(body)}</w:body></w:document>"
        if footnote:
            parts["word/footnotes.xml"] = (
                f'<w:footnotes {namespace}><w:footnote w:id="2">{footnote}</w:footnote></w:footnotes>'
            )
            link = f'<Relationship Id="notes" Type="{kind}" Target="footnotes.xml"/></Relationships>'
            listing = "word/_rels/document.xml.rels"
            parts[listing] = parts[listing].replace(b"</Relationships>", link.encode())
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in parts.items():
                archive.writestr(name, data)
        return output.getvalue()

    return make_docx
