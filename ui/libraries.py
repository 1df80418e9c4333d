"""Name the system libraries that Qt needs on Linux and lacks. Qt itself would abort with a misleading message."""

import ctypes
import os
import shutil
import sys

from emendo import EmendoError

# Each library's package for apt, and for pacman. dnf and zypper install by the library's own name.
_ALWAYS = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
}
_X11 = {
    "libX11-xcb.so.1": ("libx11-xcb1", "libx11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _install_command(missing: dict[str, tuple[str, str]]) -> str:
    apt, pacman = (" ".join(dict.fromkeys(names)) for names in zip(*missing.values(), strict=True))
    rpm = " ".join(f"'{library}()(64bit)'" for library in missing)
    commands = {"apt": f"install {apt}", "dnf": f"install {rpm}", "zypper": f"install {rpm}", "pacman": f"-S {pacman}"}
    manager = next(filter(shutil.which, commands), "apt")
    return f"sudo {manager} {commands[manager]}"


def require_display() -> None:
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    needed = _ALWAYS | (_X11 if platform == "xcb" else {})
    if missing := {library: names for library, names in needed.items() if not _loads(library)}:
        raise EmendoError(f"the editor needs {', '.join(missing)}. To install: {_install_command(missing)}")
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        raise EmendoError(
            "the editor needs a display, and DISPLAY is not set. `emendo check` and `emendo fix` need none"
        )
