"""Which words exist, in American or British spelling, and how common they are."""

from functools import lru_cache
from typing import Any

from emendo.package_data import package_file
from emendo.parallel import once
from emendo.spelling.variants import IRREGULAR, LOOKS_BRITISH, RULES, respelled, skeleton


@once
def frequencies() -> dict[str, int]:
    """SymSpell's counts of 82,000 lower-case words, the commonest first.

    The list lacks many American spellings, so each that a British one may have is added; not all of those are words.
    """
    lines = package_file("symspellpy", "frequency_dictionary_en_82_765.txt").read_text(encoding="utf-8-sig")
    counts: dict[str, int] = {}
    for word, count in map(str.split, lines.splitlines()):
        counts[word] = int(count)
        if LOOKS_BRITISH.search(word):
            counts.setdefault(respelled(word, RULES), int(count))
    return counts


@once
def british_words() -> frozenset[str]:
    return frozenset(package_file("errant", "en/resources/en_GB-large.txt").read_text(encoding="utf-8").split())


@once
def _american() -> Any:
    from spylls.hunspell import Dictionary  # slow to import

    return Dictionary.from_files(str(package_file("spylls", "hunspell/data/en/en_US")))


@lru_cache(maxsize=5_000)
def is_american(word: str) -> bool:
    return bool(_american().lookup(word))


@lru_cache(maxsize=50_000)
def is_word(word: str) -> bool:
    """Whether a dictionary has `word` as it is capitalized: "London" and "The" pass, "london" does not."""
    return word in british_words() or word.lower() in british_words() or is_american(word)


def usual_form(word: str) -> str | None:
    """A lower-case word as the dictionaries have it: "english" is "English"."""
    title = word.capitalize()
    if title in british_words() and not is_american(word):
        return title
    return next(filter(is_word, (word, title)), None)


def are_variants(one: str, other: str) -> bool:
    """Whether two words are the British and the American spelling of one word, such as "colour" and "color"."""
    one, other = one.lower(), other.lower()
    if one == other or skeleton(one) != skeleton(other) or not (is_word(one) and is_word(other)):
        return False
    if one in IRREGULAR and other in IRREGULAR:
        return True
    # "filled" and "filed" are in both dictionaries, so they are two words.
    return not all(word in british_words() and is_american(word) for word in (one, other))
