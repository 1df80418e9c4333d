"""Explanations, the theme, the icon and the sample text."""

import tomllib
from functools import cache
from importlib.resources import files


def read(name: str) -> bytes:
    return (files(__name__) / name).read_bytes()


@cache
def tag_notes() -> dict[str, dict[str, str]]:
    """What `tags.toml` says of each ERRANT tag."""
    return tomllib.loads(read("tags.toml").decode("utf-8"))


@cache
def _rewrites() -> dict[str, dict[str, dict[str, str]]]:
    return tomllib.loads(read("rewrites.toml").decode("utf-8"))


def mode_notes() -> dict[str, dict[str, str]]:
    return _rewrites()["modes"]


def note_on(tag: str) -> dict[str, str]:
    """For a correction's tag or a rewrite's."""
    return tag_notes().get(tag) or _rewrites()["tags"][tag]
