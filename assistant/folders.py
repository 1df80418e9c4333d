"""Where Emendo keeps things. EMENDO_HOME puts them all in one folder."""

import os
from importlib.resources import files
from pathlib import Path

import platformdirs


def _home(default: Path) -> Path:
    return Path(os.environ.get("EMENDO_HOME") or default)


def data_folder() -> Path:
    """Where the models and the editor's recovery copies are."""
    return _home(platformdirs.user_data_path("Emendo", appauthor=False))


def models_folder() -> Path:
    return data_folder() / "models"


def settings_folder() -> Path:
    return _home(platformdirs.user_config_path("Emendo", appauthor=False))


def weights_folder() -> Path:
    """The trained adapters and small models. EMENDO_WEIGHTS names a training run to use instead of the shipped ones."""
    return Path(os.environ.get("EMENDO_WEIGHTS") or str(files("emendo.models")))
