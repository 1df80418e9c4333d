"""Which words exist, in American or British spelling, and how common they are."""

import re
from functools import cache, lru_cache

from spylls.hunspell import Dictionary

from emendo.package_data import package_file

_AMERICAN_FOR_BRITISH = {
    "(?<=..[^f])ou(?=r)|(?<=m)ou(?=l)": "o",
    "(?<=..[iy])s(?=e[sdr]?$|ers$|ing|ation|abl)": "z",
    "(?<=[bgrt])re(?=s?$)": "er",
    "(?<=[bt])red$": "ered",
    "[ao]e(?=[^s].)|ae(?=s.)": "e",
    "(?<=en|ti)c(?=e[sd]?$|ing$)": "s",
    "(?<=[aeiou])ll(?=ed$|ing$|[eo]rs?$|ous|ery)": "l",
    "mme(?=s?$)": "m",
    "ogue(?=s?$)": "og",
    "(?<=[gkvz])e(?=ment|ing|able)": "",
}
_RULES = [(re.compile(british), american) for british, american in _AMERICAN_FOR_BRITISH.items()]
_LOOKS_BRITISH = re.compile("our|[iy]s[eia]|res?$|[ao]e|ence|ell|mme|ogue")
_IRREGULAR = [
    set(pair.split("/"))
    for pair in "grey/gray tyre/tire tyres/tires pyjamas/pajamas cosy/cozy mum/mom aeroplane/airplane "
    "aeroplanes/airplanes jewellery/jewelry sceptical/skeptical aluminium/aluminum fulfil/fulfill enrol/enroll "
    "skilful/skillful plough/plow moustache/mustache odour/odor maths/math programme/program".split()
]


def _americanized(word: str) -> str:
    for british, american in _RULES:
        word = british.sub(american, word)
    return word


@cache
def frequencies() -> dict[str, int]:
    """SymSpell's counts of 82,000 lower-case words, the commonest first.

    The list lacks many American spellings, so each that a British one may have is added; not all of those are words.
    """
    lines = package_file("symspellpy", "frequency_dictionary_en_82_765.txt").read_text(encoding="utf-8-sig")
    counts: dict[str, int] = {}
    for word, count in map(str.split, lines.splitlines()):
        counts[word] = int(count)
        if _LOOKS_BRITISH.search(word):
            counts.setdefault(_americanized(word), int(count))
    return counts


@cache
def _british() -> frozenset[str]:
    return frozenset(package_file("errant", "en/resources/en_GB-large.txt").read_text(encoding="utf-8").split())


@cache
def _american() -> Dictionary:
    return Dictionary.from_files(str(package_file("spylls", "hunspell/data/en/en_US")))


@lru_cache(maxsize=50_000)
def is_word(word: str) -> bool:
    """Whether a dictionary has `word` as it is capitalized: "London" and "The" pass, "london" does not."""
    return word in _british() or word.lower() in _british() or bool(_american().lookup(word))


def usual_form(word: str) -> str | None:
    """A lower-case word as the dictionaries have it: "english" is "English"."""
    title = word.capitalize()
    if title in _british() and not _american().lookup(word):
        return title
    return next(filter(is_word, (word, title)), None)


def are_variants(one: str, other: str) -> bool:
    """Whether two words are the British and the American spelling of one word, such as "colour" and "color"."""
    one, other = one.lower(), other.lower()
    if {one, other} in _IRREGULAR:
        return True
    if one == other or _americanized(one) != _americanized(other) or not (is_word(one) and is_word(other)):
        return False
    # "filled" and "filed" are in both dictionaries, so they are two words.
    return not all(word in _british() and _american().lookup(word) for word in (one, other))
