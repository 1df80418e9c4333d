"""Emendo's engine. These names are its whole public API; docs/python.md describes them."""

from emendo.alignment.change import Change, compare_drafts
from emendo.checker import Checker
from emendo.document import Document
from emendo.errors import EmendoError
from emendo.folders import data_folder
from emendo.formats.sentence import Sentence
from emendo.install.store import is_set_up, set_up
from emendo.memory import Memory
from emendo.rewriting.rewriter import Rewriter
from emendo.settings import Settings
from emendo.suggestion import Suggestion, apply_suggestions

__all__ = [
    "Change",
    "Checker",
    "Document",
    "EmendoError",
    "Memory",
    "Rewriter",
    "Sentence",
    "Settings",
    "Suggestion",
    "apply_suggestions",
    "compare_drafts",
    "data_folder",
    "is_set_up",
    "set_up",
]
