import pytest

from emendo.cli import main as cli


@pytest.fixture
def emendo(capsysbinary, monkeypatch, checker):
    """Run a command in this process, with the models that are already loaded."""
    monkeypatch.setattr(cli, "Checker", lambda **_: checker)

    def emendo(*arguments):
        status = cli.main(list(map(str, arguments)))
        out, err = capsysbinary.readouterr()
        return status, out, err.decode()

    return emendo
