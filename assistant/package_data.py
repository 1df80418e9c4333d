"""Data files of installed packages."""

from importlib.util import find_spec
from pathlib import Path


def package_file(package: str, name: str) -> Path:
    """Find a file without importing its package: some that carry our word lists would load spaCy and torch."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"Emendo needs the package {package}; install Emendo again", name=package)
    return Path(spec.origin).parent / name
