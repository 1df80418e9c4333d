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
