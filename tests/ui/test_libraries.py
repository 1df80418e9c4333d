import pytest

from emendo import EmendoError
from emendo.ui import libraries


@pytest.fixture(autouse=True)
def _linux_with_x11(monkeypatch):
    monkeypatch.setattr(libraries.sys, "platform", "linux")
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")


@pytest.mark.parametrize(
    ("manager", "command"),
    [("apt", "sudo apt install libxcb-cursor0"), ("pacman", "sudo pacman -S xcb-util-cursor")],
)
def test_a_missing_library_is_named_with_its_command(monkeypatch, manager, command):
    monkeypatch.setattr(libraries, "_loads", lambda name: name != "libxcb-cursor.so.0")
    monkeypatch.setattr(libraries.shutil, "which", lambda name: name == manager)
    with pytest.raises(EmendoError, match=rf"needs libxcb-cursor\.so\.0\. To install: {command}$"):
        libraries.require_display()


def test_no_display(monkeypatch):
    monkeypatch.setattr(libraries, "_loads", lambda _: True)
    monkeypatch.delenv("DISPLAY", raising=False)
    with pytest.raises(EmendoError, match="needs a display"):
        libraries.require_display()
