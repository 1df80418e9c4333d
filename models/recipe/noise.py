"""Put errors into clean sentences, of kinds that the learner corpora are short of."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from emendo.inflection import inflect, lemmas
from emendo.models.recipe.corpus import Example
from emendo.words import narrowed, split_words, texts

_CONFUSED = {
    ("homophone", "SPELL"): "then/than lose/loose their/there quite/quiet though/thought whether/weather were/where",
    ("typo", "SPELL"): "to/too from/form of/off affect/effect accept/except advice/advise know/now",
    ("apostrophe", "OTHER"): "its/it's your/you're their/they're whose/who's lets/let's",
    ("be", "VERB:SVA"): "is/are was/were",
    ("have and do", "VERB:SVA"): "has/have does/do doesn't/don't isn't/aren't wasn't/weren't hasn't/haven't",
    ("determiner", "DET"): "a/an this/these much/many",
}
_PARTNERS = {
    a: (kind, b, tag)
    for (kind, tag), pairs in _CONFUSED.items()
    for pair in pairs.split()
    for a, b in (pair.split("/"), pair.split("/")[::-1])
}
_SUBJECTS = set("i you he she it we they".split())
_MODALS = set("can could will would should must might can't cannot couldn't won't wouldn't shouldn't".split())
_DO_NOT = {"don't", "doesn't", "didn't"}
_HAVE = set("have has had haven't hasn't hadn't i've we've".split())
_BE = set("am is are was were be been isn't aren't wasn't".split())
_HELPERS = _MODALS | _DO_NOT | _HAVE | _BE | {"do", "does", "did"}
_QUESTIONS = set("what why where how when who time long much".split())
_ADVERBS = set("always never often usually also".split())
_HEADS = "my your him her them our it some any every with no may can be".split()
_TAILS = set("self selves thing one body where times out cause".split())
_MANY = set("many several few two three four these those".split())


class _Slip(NamedTuple):
    kind: str
    typed: str
    tag: str
    length: int = 1  # how many words go wrong


@cache
def _is_base_verb(word: str) -> bool:
    return (word, "verb") in lemmas(word) and word not in _HELPERS


@cache
def _is_only_verb(word: str) -> bool:
    return {kind for _, kind in lemmas(word)} == {"verb"}


@cache
def _base_of(word: str, form: str) -> str | None:
    base = inflect(word, "singular" if form == "plural" else "base")
    return base if base and inflect(base, form) == word else None


def _verb_slips(before: str, word: str, after: str) -> Iterator[tuple[str, str | None, str]]:
    if word in _HELPERS:
        if word == "have" and before in _MODALS and _base_of(after, "participle"):
            yield "could of", "of", "OTHER"
        return
    if before in _SUBJECTS | _ADVERBS or _is_only_verb(word):
        yield "third person", _base_of(word, "third"), "VERB:SVA"
    if before in ("they", "we", "people") and _is_base_verb(word) and inflect(word, "past"):
        yield "not third person", inflect(word, "third"), "VERB:SVA"
    if before in _DO_NOT | _MODALS and _is_base_verb(word):
        for form in ("past", "past", "third", "ing"):
            yield "after do" if before in _DO_NOT else "after a modal", inflect(word, form), "VERB:FORM"
    if before in _HAVE | _BE and (base := _base_of(word, "participle")):
        yield "participle", base, "VERB:FORM"
        yield "past for participle", inflect(word, "past"), "VERB:FORM"
    if word == "to" and _is_base_verb(after) and (_is_only_verb(after) or after in ("buy", "make", "take", "go")):
        yield from (("infinitive", typed, "VERB:FORM") for typed in ("for", ""))
    if before == "to" and _is_base_verb(word) and _is_only_verb(word):
        yield from (("infinitive", inflect(word, form), "VERB:FORM") for form in ("ing", "past"))


class Noise:
    """Errors for `sentences`, with each kind equally likely until the places for it run out."""

    def __init__(self, sentences: Iterable[str], misspellings: Iterable[tuple[str, str]]) -> None:
        self._misspelled = {right: wrong for wrong, right in misspellings if len(right) > 4}
        self._places: dict[str, list[tuple[str, int, int, _Slip]]] = defaultdict(list)
        for sentence in sentences:
            words = split_words(sentence)
            for i, word in enumerate(words[:-1]):
                if word.spaced and (words[i + 1].spaced or words[i + 1].text in ".,?"):
                    for slip in self._slips(words[i - 1].text.lower(), word.text, words[i + 1].text):
                        self._places[slip.kind].append((sentence, word.start, words[i + slip.length - 1].end, slip))

    def _slips(self, before: str, word: str, after: str) -> Iterator[_Slip]:
        """What could go wrong at `word`."""
        if word in _PARTNERS:
            yield _Slip(*_PARTNERS[word])
        elif word.istitle() and (partner := _PARTNERS.get(word.lower())):
            yield _Slip(partner[0], partner[1].capitalize(), partner[2])
        if word in ("a", "an") and (word == "an") != after.startswith(tuple("aeiouAEIOU")):
            yield _Slip("a by sound", *_PARTNERS[word][1:])
        if word in self._misspelled:
            yield _Slip("misspelling", self._misspelled[word], "SPELL")
        if word in ("the", "to", "a", "of", "in", "and", "is"):
            yield _Slip("doubled", f"{word} {word}", "")
        yield from (
            _Slip("split", f"{x} {word[len(x) :]}", "ORTH") for x in _HEADS if word.removeprefix(x) in _TAILS - {word}
        )
        yield from (
            _Slip(kind, typed, tag) for kind, typed, tag in _verb_slips(before, word, after) if typed is not None
        )
        if before in _QUESTIONS and {word.lower(), after.lower()} & _SUBJECTS and {word, after} & _HELPERS:
            yield _Slip("question" if word in _HELPERS else "reported question", f"{after} {word}", "WO", 2)
        if word in _ADVERBS and before in _SUBJECTS and after.isalpha():
            yield _Slip("adverb", f"{after} {word}", "WO", 2)
        if before in ("every", "each", "another") and word != "other" and (plural := inflect(word, "plural")):
            yield _Slip("number", plural, "NOUN:NUM")
        if before in _MANY and (singular := _base_of(word, "plural")):
            yield _Slip("number", singular, "NOUN:NUM")

    def sample(self, count: int, rng: random.Random) -> list[Example]:
        """Up to `count` sentences, each with one error."""
        examples: list[Example] = []
        for done, places in enumerate(sorted(self._places.values(), key=len)):
            share = (count - len(examples)) // (len(self._places) - done)
            for sentence, start, end, slip in rng.sample(places, min(share, len(places))):
                broken = split_words(sentence[:start] + slip.typed + sentence[end:])
                if edit := narrowed(texts(broken), texts(split_words(sentence))):
                    examples.append(Example(broken, [edit], [slip.tag]))
        return examples
