"""Add Emendo, with its icon, to the system's list of applications."""

import os
import plistlib
import shlex
import struct
import subprocess
import sys
from pathlib import Path

import platformdirs

from emendo import EmendoError, data_folder, resources

_ARGUMENTS = "-P -m emendo"
_SHORTCUT = (
    "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:EMENDO_LINK); "
    f"$link.TargetPath = $env:EMENDO_PYTHON; $link.Arguments = '{_ARGUMENTS}'; "
    "$link.IconLocation = $env:EMENDO_ICON; $link.Save()"
)
_TYPES = "text/plain;text/markdown;text/x-tex;application/vnd.openxmlformats-officedocument.wordprocessingml.document;"


def _write(path: Path, data: bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def _png(size: int) -> bytes:
    from PySide6.QtCore import QBuffer, QByteArray, QSize
    from PySide6.QtGui import QImageReader, QImageWriter

    source, target = QBuffer(), QBuffer()
    source.setData(resources.read("icon.svg"))
    reader = QImageReader(source, QByteArray(b"svg"))
    reader.setScaledSize(QSize(size, size))
    if not QImageWriter(target, QByteArray(b"png")).write(reader.read()):
        raise EmendoError(f"could not draw the icon: {reader.errorString()}")
    return bytes(target.data().data())


def _linux() -> Path:
    shared = platformdirs.user_data_path()
    icon = _write(shared / "icons/hicolor/scalable/apps/emendo.svg", resources.read("icon.svg"))
    # The desktop entry format escapes twice: once for the argument, and once for the line.
    python = "".join(f"\\{c}" if c in '"`$\\' else c for c in sys.executable).replace("\\", "\\\\").replace("%", "%%")
    entry = {
        "Type": "Application",
        "Name": "Emendo",
        "Comment": "Check your writing, on this computer",
        "Exec": f'"{python}" {_ARGUMENTS} %f',
        "Icon": icon,
        "Categories": "Office;",
        "MimeType": _TYPES,
    }
    lines = ["[Desktop Entry]", *(f"{key}={value}" for key, value in entry.items()), ""]
    return _write(shared / "applications/emendo.desktop", os.fsencode("\n".join(lines)))


def _macos() -> Path:
    app, png = Path.home() / "Applications" / "Emendo.app", _png(512)
    about = {"CFBundleName": "Emendo", "CFBundleExecutable": "emendo", "CFBundleIconFile": "emendo"}
    _write(app / "Contents/Info.plist", plistlib.dumps(about | {"CFBundlePackageType": "APPL"}))
    header = struct.pack(">4sI4sI", b"icns", len(png) + 16, b"ic09", len(png) + 8)
    _write(app / "Contents/Resources/emendo.icns", header + png)
    script = f"#!/bin/sh\nexec {shlex.quote(sys.executable)} {_ARGUMENTS}\n"
    _write(app / "Contents/MacOS/emendo", os.fsencode(script)).chmod(0o755)
    return app


def _windows() -> Path:
    png = _png(256)
    icon = _write(
        data_folder() / "emendo.ico", struct.pack("<3H4B2H2I", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(png), 22) + png
    )
    link = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Emendo.lnk")
    link.parent.mkdir(parents=True, exist_ok=True)
    paths = {"EMENDO_LINK": link, "EMENDO_PYTHON": Path(sys.executable).with_name("pythonw.exe"), "EMENDO_ICON": icon}
    environment = os.environ | {name: str(path) for name, path in paths.items()}
    done = subprocess.run(["powershell", "-NoProfile", "-Command", _SHORTCUT], env=environment, check=False)
    if done.returncode:
        raise EmendoError(f"PowerShell could not make {link}")
    return link


def add_launcher() -> Path:
    try:
        return {"win32": _windows, "darwin": _macos}.get(sys.platform, _linux)()
    except OSError as error:
        raise EmendoError(f"could not add the launcher: {error}") from error
