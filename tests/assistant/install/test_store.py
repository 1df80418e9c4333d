"""Set-up, with the real tagger. Its base is in the hub's cache once `models` has run."""

import errno
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from emendo import Checker, EmendoError, Settings, is_set_up, set_up
from emendo.install import manifest, sources, store
from emendo.model.bases import TAGGER


@pytest.fixture
def folder(models, empty_home):
    return empty_home / "models"


def names(folder):
    return sorted(path.name.split("-")[0] for path in folder.iterdir() if path.is_dir())


def corrects():
    return Checker(light=True, device="cpu").check("It was beautifull.")[0].replacements[0] == "beautiful"


def test_from_a_folder_of_base_files(folder, tmp_path, monkeypatch):
    stick = tmp_path / "stick" / "roberta"
    stick.mkdir(parents=True)
    for name, path in sources.fetch(TAGGER, lambda *_: None).items():
        shutil.copyfile(path, stick / name)
    monkeypatch.setattr(sources, "_hub", None)
    set_up(light=True, source=stick.parent)
    assert (is_set_up(light=True), is_set_up(), corrects()) == (True, False, True)
    with pytest.raises(EmendoError, match=r"no intact config\.json of google/flan-t5-base"):
        set_up(source=stick.parent)
    assert names(folder) == ["tagger"]
    shutil.rmtree(stick)


def test_from_another_computers_models_and_light_is_remembered(models, folder, run):
    done = run("setup", "--light", "--from", models, env={"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(folder / "none")})
    assert done.returncode == 0
    assert b"ready in light mode" in done.stderr
    assert (names(folder), Settings.load().light) == (["tagger"], True)
    assert run("setup", "--from", models).returncode == 0
    assert (names(folder), Settings.load().light) == (["aligner", "rewriter", "tagger", "writer"], False)


def test_a_folder_without_the_rewriter_still_sets_up_the_corrector(models, folder, tmp_path):
    stick, said = tmp_path / "stick", []
    shutil.copytree(models, stick, ignore=shutil.ignore_patterns("aligner-*", "rewriter-*"))
    set_up(source=stick, notify=said.append)
    shutil.rmtree(stick)
    assert (names(folder), "has no rewriter" in said[-1]) == (["tagger", "writer"], True)


def test_a_damaged_model_is_repaired(models, folder):
    set_up(light=True, source=models)
    with next(folder.glob("tagger-*/model.bin")).open("r+b") as file:
        file.seek(50_000_000)
        file.write(b"damage")
    said = []
    Checker(light=True, device="cpu", notify=said.append)
    assert "damaged" in said[0]
    assert (names(folder), corrects()) == (["tagger"], True)


@pytest.mark.parametrize("victim", ["manifest.json", "labels.json"])
def test_a_missing_file_is_damage(tmp_path, victim):
    (tmp_path / "labels.json").write_bytes(b"{}")
    manifest.seal(tmp_path)
    (tmp_path / ".DS_Store").write_bytes(b"")
    assert manifest.is_intact(tmp_path)
    (tmp_path / victim).unlink()
    assert not manifest.is_intact(tmp_path)


def test_a_cancelled_set_up_leaves_nothing(folder):
    def cancel(what, *_):
        if what.startswith("Building"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        set_up(light=True, progress=cancel)
    assert names(folder) == []


def test_after_a_kill_two_set_ups_at_once_build_one_whole_model(folder):
    with subprocess.Popen([sys.executable, "-m", "emendo", "setup", "--light"], stderr=subprocess.DEVNULL) as process:
        while not any(folder.glob("unfinished-*")) and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    assert (names(folder), is_set_up(light=True)) == (["unfinished"], False)
    said = []
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: set_up(light=True, notify=said.append), range(2)))
    assert (len(said), names(folder), corrects()) == (1, ["tagger"], True)


def test_too_little_space_is_said_first(folder, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=50_000_000))
    with pytest.raises(EmendoError, match=r"not enough disk space .* 50 MB is free"):
        set_up()
    assert names(folder) == []


def test_a_disk_that_fills_up_leaves_no_half_model(folder, monkeypatch):
    def convert(base, files, out, progress):
        (out / "model.bin").write_bytes(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(store, "_convert", convert)
    with pytest.raises(EmendoError, match="no space left on device"):
        set_up(light=True)
    assert names(folder) == []


@pytest.mark.parametrize(("flags", "size"), [([], b"1.5 GB"), (["--light"], b"500 MB")])
def test_with_no_network_the_size_comes_first_and_then_the_way_out(folder, run, flags, size):
    done = run("setup", *flags, env={"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(folder / "none")})
    first, second = done.stderr.splitlines()
    assert done.returncode == 2
    assert size in first
    assert b"setup --from FOLDER" in second
