import configparser
import plistlib
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest
from PySide6.QtGui import QImage

from emendo.ui import launcher


def test_linux(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_data_path", lambda: tmp_path)
    monkeypatch.setattr(sys, "executable", "/home/Álvaro 100%/python")
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(launcher._linux(), encoding="utf-8")
    assert entry["Desktop Entry"]["Exec"] == '"/home/Álvaro 100%%/python" -P -m emendo %f'
    assert Path(entry["Desktop Entry"]["Icon"]).is_file()


@pytest.mark.skipif(sys.platform == "win32", reason="runs a shell script")
def test_macos(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(sys, "executable", "echo")
    contents = launcher._macos() / "Contents"
    program = contents / "MacOS" / plistlib.loads((contents / "Info.plist").read_bytes())["CFBundleExecutable"]
    assert subprocess.check_output([program]) == b"-P -m emendo\n"
    assert QImage.fromData((contents / "Resources/emendo.icns").read_bytes()[16:]).width() == 512


def test_windows_as_far_as_powershell(empty_home, tmp_path, monkeypatch):
    given = {}
    monkeypatch.setenv("APPDATA", str(tmp_path))
    monkeypatch.setattr(subprocess, "run", lambda x, env, check: given.update(env) or subprocess.CompletedProcess(x, 0))
    assert str(launcher._windows()) == given["EMENDO_LINK"]
    assert QImage(given["EMENDO_ICON"]).width() == 256
