"""Colours, light or dark as the system is."""

import tomllib
from functools import cache
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from emendo import resources

_ROLES = {
    "page": ("Base",),
    "side": ("Window", "Button", "AlternateBase", "ToolTipBase"),
    "text": ("Text", "WindowText", "ButtonText", "ToolTipText", "HighlightedText"),
    "faint": ("PlaceholderText",),
    "selection": ("Highlight",),
}


@cache
def _themes() -> dict[str, dict[str, str]]:
    return tomllib.loads(resources.read("themes.toml").decode("utf-8"))


def _current() -> dict[str, str]:
    return _themes()["dark" if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"]


def colour(name: str, alpha: int = 255) -> QColor:
    found = QColor(_current()[name])
    found.setAlpha(alpha)
    return found


def _palette() -> QPalette:
    found = QPalette(colour("side"), colour("side"))
    for name, roles in _ROLES.items():
        for role in roles:
            found.setColor(QPalette.ColorRole[role], colour(name))
            if name == "text":
                found.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], colour("faint"))
    return found


def follow_system(app: QApplication) -> None:
    def apply() -> None:
        app.setPalette(_palette())
        app.setStyleSheet(Template(resources.read("style.qss").decode("utf-8")).substitute(_current()))

    app.setStyle("Fusion")
    app.styleHints().colorSchemeChanged.connect(apply)
    apply()
