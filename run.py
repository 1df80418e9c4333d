"""Set up a fresh clone and start it: `python run.py [ARGUMENTS OF emendo]`, or `python run.py test [OF pytest]`.

Everything is installed into .venv beside this file, and again only when pyproject.toml changes.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str) -> None:
    stamp = HOME / f"emendo-{extra or 'run'}.stamp"
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).digest()
    if stamp.exists() and stamp.read_bytes() == wanted and PYTHON.exists():
        return
    print(f"Installing Emendo's libraries into {HOME}; this takes a few minutes, once.", file=sys.stderr)
    if not PYTHON.exists() or not any(PYTHON.parent.glob("pip*")):
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]" if extra else "."]
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The installation failed; pip's message above says why.")
    stamp.write_bytes(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Emendo needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("test")
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install("")
    process = subprocess.Popen([str(PYTHON), "-P", "-m", "emendo", *arguments])
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:  # Emendo gets it too, and may be asking about unsaved work
            continue


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
