import json

import pytest

from emendo import Settings


@pytest.fixture
def file(empty_home):
    empty_home.mkdir()
    return empty_home / "settings.json"


def test_version_1_opens(file):
    file.write_bytes(b'{"version": 1, "light": true, "device": "cpu"}')
    assert Settings.load() == Settings(light=True, device="cpu")


def test_a_change_keeps_the_other_keys(file):
    file.write_bytes(b'{"version": 2, "device": "cpu", "later": [1]}')
    Settings.store(light=True)
    assert json.loads(file.read_bytes()) == {"version": 2, "device": "cpu", "later": [1], "light": True}


@pytest.mark.parametrize("damaged", [b"{", b"[]", b"\xff", b'{"version": 1, "light": "yes"}'])
def test_a_damaged_file_is_set_aside(file, damaged):
    file.write_bytes(damaged)
    said = []
    assert Settings.load(notify=said.append) == Settings()
    [aside] = file.parent.glob("settings.damaged-*")
    assert aside.read_bytes() == damaged
    assert str(aside) in said[0]


def test_a_wrong_value_is_not_stored(file):
    with pytest.raises(ValueError, match="tpu"):
        Settings.store(device="tpu")
    assert not file.exists()
