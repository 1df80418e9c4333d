"""Rules for what can go wrong at a word: kinds of error that the learner corpora are short of."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from emendo.inflection import inflect, lemmas

_CONFUSED = {
    ("homophone", "SPELL"): "then/than lose/loose their/there quite/quiet though/thought whether/weather were/where "
    "hear/here peace/piece past/passed write/right principal/principle site/sight whole/hole week/weak by/buy "
    "brake/break choose/chose breath/breathe beside/besides later/latter role/roll led/lead through/threw",
    ("typo", "SPELL"): "to/too from/form of/off affect/effect accept/except advice/advise know/now think/thing "
    "three/tree life/live believe/belief with/whit want/wan three/there being/begin trial/trail casual/causal",
    ("apostrophe", "OTHER"): "its/it's your/you're their/they're whose/who's lets/let's",
    ("be", "VERB:SVA"): "is/are was/were",
    ("have and do", "VERB:SVA"): "has/have does/do doesn't/don't isn't/aren't wasn't/weren't hasn't/haven't",
    ("determiner", "DET"): "a/an this/these much/many",
}
_PARTNERS: dict[str, list[tuple[str, str, str]]] = {}
for (_kind, _tag), _pairs in _CONFUSED.items():
    for _a, _b in (pair.split("/") for pair in _pairs.split()):
        _PARTNERS.setdefault(_a, []).append((_kind, _b, _tag))
        _PARTNERS.setdefault(_b, []).append((_kind, _a, _tag))

_SUBJECTS = set("i you he she it we they".split())
_MODALS = set("can could will would should must might can't cannot couldn't won't wouldn't shouldn't".split())
_DO_NOT = {"don't", "doesn't", "didn't"}
_HAVE = set("have has had haven't hasn't hadn't i've we've".split())
_BE = set("am is are was were be been isn't aren't wasn't".split())
_HELPERS = _MODALS | _DO_NOT | _HAVE | _BE | {"do", "does", "did"}
_QUESTIONS = set("what why where how when who time long much".split())
_ADVERBS = set("always never often usually also".split())
_MIDDLE_ADVERBS = _ADVERBS | set("even still already really just ever probably definitely".split())
_ARTICLES = {"a", "an", "the"}
_OWNERS = set("my your his our their".split())
_HEADS = "my your him her them our it some any every with no may can be".split()
_TAILS = set("self selves thing one body where times out cause".split())
_MANY = set("many several few two three four these those".split())
_UNCOUNTED = set(
    "advice information equipment furniture homework knowledge luggage baggage software feedback evidence research "
    "progress traffic jewelry machinery housework garbage vocabulary pollution money music".split()
)


class Slip(NamedTuple):
    kind: str
    typed: str
    tag: str
    length: int = 1  # how many words go wrong


@cache
def _classes(word: str) -> set[str]:
    return {kind for _, kind in lemmas(word)}


@cache
def _is_base_verb(word: str) -> bool:
    return (word, "verb") in lemmas(word) and word not in _HELPERS


@cache
def _base_of(word: str, form: str) -> str | None:
    base = inflect(word, "singular" if form == "plural" else "base")
    return base if base and inflect(base, form) == word else None


def _verbs(before: str, word: str, after: str) -> Iterator[tuple[str, str | None, str]]:
    if word in _HELPERS:
        if word == "have" and before in _MODALS and _base_of(after, "participle"):
            yield "could of", "of", "OTHER"
        return
    only_verb, has_object = _classes(word) == {"verb"}, after in _ARTICLES | _OWNERS | {"me", "us", "them", "him"}
    if before in _SUBJECTS | _ADVERBS:
        yield "third person", _base_of(word, "third"), "VERB:SVA"
    elif only_verb or has_object or before in ("who", "which"):
        yield "third person after a noun", _base_of(word, "third"), "VERB:SVA"
    if _is_base_verb(word) and inflect(word, "past"):
        if before in ("they", "we", "people"):
            yield "not third person", inflect(word, "third"), "VERB:SVA"
        elif (only_verb or has_object) and (before in ("who", "which", "that") or _base_of(before, "plural")):
            yield "not third person after a noun", inflect(word, "third"), "VERB:SVA"
    if before in _DO_NOT | _MODALS and _is_base_verb(word):
        for form in ("past", "past", "third", "ing"):
            yield "after do" if before in _DO_NOT else "after a modal", inflect(word, form), "VERB:FORM"
    if before in _HAVE | _BE and (base := _base_of(word, "participle")):
        yield "participle", base, "VERB:FORM"
        yield "past for participle", inflect(word, "past"), "VERB:FORM"
    if (
        word == "to"
        and _is_base_verb(after)
        and (_classes(after) == {"verb"} or after in ("buy", "make", "take", "go"))
    ):
        yield from (("infinitive", typed, "VERB:FORM") for typed in ("for", ""))
    if before == "to" and _is_base_verb(word) and only_verb:
        yield from (("infinitive", inflect(word, form), "VERB:FORM") for form in ("ing", "past"))


def _orders(before: str, words: Sequence[str]) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Wrong orders of the first few of `words`."""
    word, after, third, fourth = words
    if before in _QUESTIONS and {word.lower(), after.lower()} & _SUBJECTS and {word, after} & _HELPERS:
        yield "question" if word in _HELPERS else "reported question", (1, 0)
    if not (word.islower() and after.isalpha() and (after.islower() or after == "I")):
        return
    if word in _MIDDLE_ADVERBS and "verb" in _classes(after) and after not in _HAVE | _BE - {"be", "been"}:
        yield "adverb after its verb", (1, 0)
    if word in _MODALS | _DO_NOT | _BE - {"be", "been"} and after in _MIDDLE_ADVERBS - {"really", "probably"}:
        yield "adverb before a helper", (1, 0)
    if before in _ARTICLES | _OWNERS and "adj" in _classes(word) and _classes(after) == {"noun"}:
        yield "adjective after its noun", (1, 0)
    if "enough" in (word, after) or (word, after) in (("such", "a"), ("quite", "a"), ("all", "the"), ("not", "to")):
        yield "degree", (1, 0)
    if word in ("it", "me", "him", "them", "you", "us") and after in ("up", "out", "off", "down", "back", "away"):
        yield "particle", (1, 0)
    if (after, third) in (("very", "much"), ("a", "lot")) and "verb" in _classes(before) and not fourth.isalpha():
        yield "degree", (1, 2, 0)
    if word in _ARTICLES | _OWNERS | {"to", "of"} or after in _ARTICLES | {"to"}:
        yield "neighbours swapped", (1, 0)


def slips_at(words: Sequence[str], at: int, misspelled: Mapping[str, str]) -> Iterator[Slip]:
    """What could go wrong at a word. `misspelled` has a wrong spelling for some right ones."""
    before, ahead = words[at - 1].lower() if at else "", (*words[at : at + 4], "", "", "")[:4]
    word, after = ahead[:2]
    if word.islower() or word.istitle():
        recase = str.capitalize if word.istitle() else str
        yield from (Slip(kind, recase(typed), tag) for kind, typed, tag in _PARTNERS.get(word.lower(), ()))
        if wrong := misspelled.get(word.lower()):
            yield Slip("capitalized misspelling" if word.istitle() else "misspelling", recase(wrong), "SPELL")
    if word in ("a", "an") and (word == "an") != after.startswith(tuple("aeiouAEIOU")):
        yield Slip("a by sound", "a" if word == "an" else "an", "DET")
    if word in ("the", "to", "a", "of", "in", "and", "is"):
        yield Slip("doubled", f"{word} {word}", "")
    if at and (word in ("of", "be", "been") or (word in ("is", "are") and before in _SUBJECTS | {"there", "this"})):
        yield Slip("dropped", "", "")
    yield from (
        Slip("split", f"{x} {word[len(x) :]}", "ORTH") for x in _HEADS if word.removeprefix(x) in _TAILS - {word}
    )
    yield from (Slip(kind, typed, tag) for kind, typed, tag in _verbs(before, word, after) if typed is not None)
    for kind, order in _orders(before, ahead):
        yield Slip(kind, " ".join(ahead[i] for i in order), "WO", len(order))
    if before in ("every", "each", "another") and word != "other" and (plural := inflect(word, "plural")):
        yield Slip("number", plural, "NOUN:NUM")
    if before in _MANY and (singular := _base_of(word, "plural")):
        yield Slip("number", singular, "NOUN:NUM")
    if word in _UNCOUNTED and _classes(after) != {"noun"} and not word.endswith(("s", "ry")):
        yield Slip("uncounted", f"{word}s", "NOUN:INFL")
