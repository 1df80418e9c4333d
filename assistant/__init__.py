"""Emendo's engine. These names are its whole public API; docs/python.md describes them."""

from emendo.checker import Checker
from emendo.document import Document
from emendo.errors import EmendoError
from emendo.install.store import is_set_up, set_up
from emendo.sentences import find_sentences
from emendo.settings import Settings
from emendo.suggestion import Suggestion, apply_suggestions

__all__ = [
    "Checker",
    "Document",
    "EmendoError",
    "Settings",
    "Suggestion",
    "apply_suggestions",
    "find_sentences",
    "is_set_up",
    "set_up",
]
