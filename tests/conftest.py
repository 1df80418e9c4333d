"""The tests run the real models. They are set up once, into build/test-home, never into the writer's own folders."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import emendo

HOME = Path(__file__).parents[1] / "build" / "test-home" / "Álvaro"
os.environ["EMENDO_HOME"] = str(HOME)
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _default_settings():
    yield
    for path in HOME.glob("settings*"):
        path.unlink()


@pytest.fixture(scope="session")
def models():
    emendo.set_up()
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
