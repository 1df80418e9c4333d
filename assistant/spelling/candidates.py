"""The dictionary words that a misspelling may stand for, and what can be said of each without context."""

import math
import re
from itertools import islice

from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein

from emendo.inflection import inflect
from emendo.parallel import once
from emendo.spelling.dictionary import frequencies, is_word, usual_form
from emendo.words import capitalized

_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("ph", "f"),
        ("(?<=.)gh", ""),
        ("[cst]i(?=[aou])|[cs]h", "S"),
        ("c(?=[eiy])|z", "s"),
        ("[cq]", "k"),
        ("x", "ks"),
        ("j", "g"),
        ("^[aeiou]", "A"),
        ("[aeiouyh]|(?<=.)w", ""),
        (r"(.)\1+", r"\1"),
    )
]
_ENDINGS = {"ed": ("past", "participle"), "d": ("past",), "s": ("plural", "third"), "es": ("plural", "third")}
_CONTRACTIONS = (
    "don't doesn't didn't isn't aren't wasn't weren't haven't hasn't hadn't can't couldn't wouldn't shouldn't won't "
    "mustn't I'm I've I'll I'd you're you've you'll they're they've they'll we've he's she's that's there's what's "
    "o'clock"
)
_COMMON = 20_000  # of the commonest words, those that sound alike are candidates however far their letters are
_MOST = 24
_RARE = 5_000  # the count given to a word that the frequency list lacks


def sound(word: str) -> str:
    """A rough skeleton of consonants: "nessesary" and "necessary" share one."""
    for pattern, replacement in _SOUNDS:
        word = pattern.sub(replacement, word)
    return word


@once
def _by_length() -> dict[int, list[str]]:
    found: dict[int, list[str]] = {}
    for word in frequencies():
        found.setdefault(len(word), []).append(word)
    return found


@once
def _by_sound() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for word in list(frequencies())[:_COMMON]:
        found.setdefault(sound(word), []).append(word)
    return found


def commonness(candidate: str) -> float:
    """The log of a count: about 10 for the rarest words and 24 for "the". A pair of words takes its rarer one's."""
    parts = candidate.lower().split()
    return min(math.log(30e6 if "'" in part else frequencies().get(part, _RARE)) for part in parts)


def _irregular(word: str) -> set[str]:
    """What a regular ending on an irregular word was meant to be: "goed" gives "went" and "gone"."""
    stems = [(word.removesuffix(ending), forms) for ending, forms in _ENDINGS.items() if word.endswith(ending)]
    stems += [(stem[:-1], forms) for stem, forms in stems if stem[-2:-1] == stem[-1:]]
    return {found for stem, forms in stems for form in forms if (found := inflect(stem, form))}


def candidates(word: str) -> list[str]:
    """Words, and pairs of words, near the lower-case `word`."""
    reach = 1 if len(word) < 4 else 2 if len(word) < 8 else 3
    near = {
        match
        for length in range(len(word) - reach, len(word) + reach + 1)
        for match, _, _ in process.extract(
            word, _by_length().get(length, []), scorer=OSA.distance, score_cutoff=reach, limit=_MOST
        )
    }
    near |= {match for match in _by_sound().get(sound(word), []) if OSA.distance(word, match) <= len(word) // 2}
    nearest = sorted(near - {word}, key=lambda match: (3 * OSA.distance(word, match) - commonness(match), match))
    found = list(islice(filter(None, map(usual_form, nearest)), _MOST))
    found += [*sorted(_irregular(word)), *filter(is_word, [capitalized(word)])]
    found += [match for match in _CONTRACTIONS.split() if OSA.distance(word, match.lower()) <= 1 + (len(word) > 5)]
    for i in range(1, len(word) - 1):
        halves = word[:i], word[i:]
        if all(commonness(half) > (19.5 if len(half) < 3 else 15.5) and is_word(half) for half in halves):
            found.append(" ".join(halves))
    return list(dict.fromkeys(found))


def features(word: str, candidate: str) -> dict[str, float]:
    """Evidence on whether the lower-case `word` is a slip for `candidate`, for a linear model to weigh."""
    meant = candidate.lower()
    found = {
        "commonness": commonness(meant) / 3 - 5,
        f"distance {min(OSA.distance(word, meant), 4)}": 1.0,
        "share changed": 3 * OSA.normalized_distance(word, meant),
        "sound distance": float(Levenshtein.distance(sound(word), sound(meant))),
        "first letter": float(word[0] == meant[0]),
        "last letter": float(word[-1] == meant[-1]),
        "same letters": float(sorted(word) == sorted(meant)),
        "name": float(candidate != meant),
        "irregular": float(meant in _irregular(word)),
        "plural": float(word.endswith("s") != meant.endswith("s")),
        f"pair {meant.split()[0] if ' ' in meant else ''}": 1.0,
    }
    for slip in Levenshtein.editops(word, meant):
        operation, i, j = slip.tag, slip.src_pos, slip.dest_pos
        typed, wanted = word[i : i + 1] * (operation != "insert"), meant[j : j + 1] * (operation != "delete")
        text, at = (meant, j) if operation == "insert" else (word, i)
        before, after = text[max(at - 1, 0) : at] or "^", text[at + 1 : at + 2] or "$"
        names = [operation, f"{typed}>{wanted}", f"{before}[{typed}>{wanted}]", f"[{typed}>{wanted}]{after}"]
        if operation != "replace" and typed + wanted in (before, after):
            names.append("doubling")
        for name in names:
            found[name] = found.get(name, 0.0) + 1.0
    return found
