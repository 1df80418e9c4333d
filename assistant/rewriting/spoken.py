"""Write out what is not read as it is written. Each rule is a pattern and a way to say it; the first that fits wins.

A rule never guesses at a value: 03/04/2020 may be in March or April, so it is read as three numbers.
"""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from emendo import resources
from emendo.rewriting import numbers
from emendo.rewriting.letters import is_spelled_out, spelled
from emendo.rewriting.numbers import cardinal, decimal, digits, in_pairs, ordinal

Match = re.Match[str]
Say = Callable[[Match], str | None]  # None where the rule does not fit after all

_WORDS = tomllib.loads(resources.read("spoken.toml").decode("utf-8"))
_MONTHS = "January February March April May June July August September October November December".split()
_SCALES = {"k": "thousand", "m": "million", "bn": "billion", "b": "billion"}


def _any(names: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})"


_WHOLE = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])|[0-9]++)"
_AMOUNT = rf"(?:{_WHOLE}(?:\.[0-9]++)?+|(?<![\w.)\]])\.[0-9]++)"
_SIGNED = rf"(?:(?:(?<![^\s(\[=])(?<![0-9] )[-−])?{_AMOUNT})"
_YEAR = r"(?:1[0-9]{3}|20[0-9]{2})(?![0-9]|[.,][0-9])"
_DAY = r"(?P<day>0?[1-9]|[12][0-9]|3[01])(?:st|nd|rd|th)?\b(?![.,:][0-9])"
_MONTH = rf"\b(?P<month>{_any(_MONTHS)}\b|{_any([*(month[:3] for month in _MONTHS), 'Sept'])}\b(?:\.(?=\s+[0-9]))?)"
_DASH = r"\s?[-–]\s?"
_POWER = r"[23²³]?"
_UNIT = rf"(?P<square>sq\.?\s?)?(?P<unit>{_any(_WORDS['units'])})(?P<power>{_POWER})"
_PER = rf"/(?P<per>{_any(_WORDS['units'] | _WORDS['divisors'])})(?P<per_power>{_POWER})"
_NOON = r"\s?(?P<noon>[ap]\.m\b\.?|[ap]m\b|[AP]\.M\b\.?|[AP]M\b)"
_ROMAN = r"(?=[IVX])(?P<numeral>X{0,3}(?:IX|IV|V?I{0,3}))\b(?!['’-]\w\w)"
_NUMBERED = r"(?i:war|part|chapter|section|volume|vol\.?|act|phase|stage|type|class|division|book|grade|title)"
_STREET = r"(?:Street|Avenue|Road|Boulevard|Drive|Lane|St|Ave|Rd|Blvd)\b"
_OPENS_A_DOMAIN = r"(?:[\w.+-]{1,64}@|https?://|www\.)"
_START = re.compile(r"(?<![^\W\d_])[^\W\d_]|(?<![0-9])[0-9]|[^\w\s]|[^\x00-\x7f]")


class Reading(NamedTuple):
    start: int
    end: int
    tag: str  # its semiotic class
    said: str


_RULES: list[tuple[str, re.Pattern[str], Say]] = []


def _rule(tag: str, *patterns: str) -> Callable[[Say], Say]:
    def add(say: Say) -> Say:
        _RULES.extend((tag, re.compile(pattern), say) for pattern in patterns)
        return say

    return add


def _said(*parts: str | None) -> str:
    return " ".join(filter(None, parts))


def _counted(name: str, is_one: bool) -> str:
    one, _, many = name.partition("|")
    return one if is_one else many or f"{one}s"


def _before(match: Match) -> str:
    return match.string[max(match.start() - 40, 0) : match.start()]


def _after(match: Match) -> str:
    return match.string[match.end() : match.end() + 40]


@_rule(
    "ELECTRONIC",
    rf"(?<![\w.]){_OPENS_A_DOMAIN}[\w./:@?=&#%+~-]*[\w/]",
    r"(?<![\w.-])[A-Za-z0-9-]{2,63}(?:\.[a-z0-9-]{1,63}){0,4}\.(?:com|org|net|edu|gov|io|uk)\b(?:/[\w./-]*\w)?",
)
def _web_address(match: Match) -> str:
    def part(text: str) -> str:
        letters = text in ("edu", "io", "uk") or is_spelled_out(text)
        return _WORDS["address_signs"].get(text) or digits(text) or (spelled(text) if letters else text)

    return " ".join(map(part, re.findall(r"[0-9]+|[^\W\d_]+|.", match[0])))


def _date(day: str | None, month: str, year: str | None, day_first: bool) -> str:
    name = _MONTHS[int(month) - 1] if month.isdecimal() else next(x for x in _MONTHS if x.startswith(month[:3]))
    start = f"the {ordinal(day)} of {name}" if day and day_first else _said(name, day and ordinal(day))
    return _said(start, year and in_pairs(year))


@_rule(
    "DATE",
    rf"\b{_DAY}\s+(?:of\s+)?{_MONTH}(?:\s?,?\s+(?P<year>{_YEAR}))?",
    rf"\b(?P<year>{_YEAR})-(?P<month>0[1-9]|1[0-2])-{_DAY}",
    rf"\b(?=1[3-9]|[23][0-9]){_DAY}([/.-])(?P<month>0?[1-9]|1[0-2])\2(?P<year>{_YEAR})",
)
def _day_first(match: Match) -> str:
    said = _date(match["day"], match["month"], match["year"], day_first=True)
    return said.removeprefix("the ") if re.search(r"(?i)\bthe\s+$", _before(match)) else said


@_rule(
    "DATE",
    rf"{_MONTH}\s+{_DAY}(?:\s?,?\s+(?P<year>{_YEAR}))?",
    rf"{_MONTH}\s+(?P<year>{_YEAR})(?P<day>)",
    rf"\b(?P<month>0?[1-9]|1[0-2])([/-])(?=1[3-9]|[23][0-9]){_DAY}\2(?P<year>{_YEAR})",
)
def _month_first(match: Match) -> str:
    return _date(match["day"], match["month"], match["year"], day_first=False)


@_rule("DATE", rf"\b([0-9][0-9]?)([/.-])([0-9][0-9]?)\2({_YEAR})")
def _unclear_date(match: Match) -> str:
    return _said(cardinal(match[1]), cardinal(match[3]), in_pairs(match[4]))


@_rule("TIME", rf"\b(1[0-2]|0?[1-9])(?:[:.]([0-5][0-9]))?{_NOON}", r"\b([01]?[0-9]|2[0-3]):([0-5][0-9])\b(?!:[0-9])")
def _time(match: Match) -> str:
    hour, noon = int(match[1]), match.groupdict().get("noon")
    exactly = None if noon else "o'clock" if 1 <= hour <= 12 else "hundred"
    minutes = exactly if match[2] == "00" else match[2] and cardinal(match[2])
    return _said(cardinal(str(hour)), minutes, noon and spelled(noon))


@_rule("TIME", r"\b([0-9][0-9]?):([0-5][0-9]):([0-5][0-9])\b(?![:.][0-9])")
def _duration(match: Match) -> str:
    counts = zip(map(int, match.groups()), ("hour", "minute", "second"), strict=True)
    return "{} {} and {}".format(*(f"{cardinal(str(count))} {_counted(name, count == 1)}" for count, name in counts))


@_rule(
    "MONEY",
    rf"(?<![A-Za-z])(?P<sign>{_any(_WORDS['currencies'])})\s?(?:(?P<low>{_AMOUNT})[-–](?P=sign)?)?(?P<amount>{_AMOUNT})"
    r"(?:(?P<short>bn|[kKmMB])\b|\s(?P<scale>thousand|million|billion|trillion|lakh|crore)\b)?",
    rf"(?P<amount>{_AMOUNT})\s?(?P<sign>€)(?!\s?[0-9])(?P<low>)(?P<short>)(?P<scale>)",
)
def _money(match: Match) -> str:
    unit, *small = _WORDS["currencies"][match["sign"]]
    scale = match["scale"] or _SCALES.get((match["short"] or "").lower())
    whole, _, cents = match["amount"].partition(".")
    if scale or match["low"] or not (small and whole and len(cents) == 2):
        low = match["low"] and f"{decimal(match['low'])} to"
        return _said(low, decimal(match["amount"]), scale, _counted(unit, match["amount"] == "1" and not scale))
    large = f"{cardinal(whole)} {_counted(unit, whole == '1')}"
    change = f"{cardinal(cents.lstrip('0') or '0')} {_counted(small[0], cents == '01')}"
    return large if cents == "00" else change if whole == "0" else f"{large} and {change}"


def _unit(name: str, power: str, is_one: bool) -> str:
    if name == "s" and power:
        return "second squared" if power in ("2", "²") else "second cubed"
    shape = "square" if power in ("2", "²") else power and "cubic"
    return _said(shape, _counted((_WORDS["units"] | _WORDS["divisors"])[name], is_one))


@_rule(
    "MEASURE", rf"(?:(?P<low>{_SIGNED}){_DASH})?(?P<amount>{_SIGNED})(?=\s?[^\s0-9])(?:\s?{_UNIT})?(?:{_PER})?(?!\w)"
)
def _measure(match: Match) -> str | None:
    if not (match["unit"] or match["per"]):
        return None
    # "a 5 km walk" is "a five kilometer walk"
    is_one = match["amount"] == "1" or bool(re.search(r"\b[Aa]n?\s+$", _before(match)))
    return _said(
        match["low"] and f"{decimal(match['low'])} to",
        decimal(match["amount"]),
        match["unit"] and _unit(match["unit"], "2" if match["square"] else match["power"], is_one),
        match["per"] and f"per {_unit(match['per'], match['per_power'], True)}",
    )


@_rule("DATE", rf"\b({_YEAR})(\s?[-–]\s?|/)({_YEAR}|[0-9]{{2}}\b(?![.,][0-9]))(?![-/][0-9])")
def _years(match: Match) -> str:
    return _said(in_pairs(match[1]), None if match[2] == "/" else "to", in_pairs(match[3]))


@_rule(
    "TELEPHONE",
    r"(?<![\w.,])(?:\+[0-9]{1,3}(?:[ -][0-9]{2,5}){2,5}|\([0-9]{3}\)\s?[0-9]{3}-[0-9]{4})\b",
    r"(?<![\w.,-])[0-9]++(?:-[0-9]++){2,}(?:-?X)?\b",
    r"(?:(?<=ISBN )|(?<=ISSN ))[0-9][0-9-]{7,}X?\b",
)
def _telephone(match: Match) -> str | None:
    if len(match[0]) < 9:  # a formation or a score
        return None
    return _said("plus" * match[0].startswith("+"), digits(match[0]), "X" * match[0].endswith("X"))


@_rule("ADDRESS", rf"\b[0-9]{{3,4}}(?=\s+(?:[A-Z]\w*\.?\s+){{1,3}}{_STREET})")
def _house(match: Match) -> str:
    return in_pairs(match[0])


@_rule("ADDRESS", r"(?<=, [A-Z]{2} )[0-9]{5}\b(?![.,][0-9])")
def _zip_code(match: Match) -> str:
    return digits(match[0])


@_rule("FRACTION", r"(?<![/.,])\b(?:([0-9]+) )?([1-9][0-9]?)/([2-9]|[1-9][0-9]|100)\b(?![/.,][0-9])")
def _fraction(match: Match) -> str | None:
    whole, above, below = match.groups()
    if int(above) >= int(below) or (above, below) == ("9", "11"):
        return None
    return _said(whole and f"{cardinal(whole)} and", numbers.fraction(above, below))


@_rule("FRACTION", r"(?:([0-9]+) ?)?([¼-¾⅐-⅞])")
def _fraction_sign(match: Match) -> str:
    part = numbers.fraction(*unicodedata.normalize("NFKC", match[2]).split("⁄"))
    return f"{cardinal(match[1])} and {re.sub('^one ', 'a ', part).replace('a e', 'an e')}" if match[1] else part


@_rule("ORDINAL", rf"(?=[0-9,]{{1,15}}[a-z])({_WHOLE})(?:st|nd|rd|th)\b")
def _ordinal(match: Match) -> str:
    return ordinal(match[1])


@_rule("DATE", r"\b([12][0-9]{2}0)['’]?s\b", r"['’]?\b([1-9]0)['’]?s\b")
def _decade(match: Match) -> str:
    return numbers.plural(in_pairs(match[1]))


@_rule("CARDINAL", r"(?:(?<=[A-Z]-)|(?<=[A-Z]))([0-9]{1,3})s\b")
def _models(match: Match) -> str:
    return numbers.plural(in_pairs(match[1]))


@_rule("DIGIT", r"[0-9]++(?:\.[0-9]++){2,}")
def _version(match: Match) -> str:
    return " dot ".join(map(cardinal, match[0].split(".")))


@_rule("CARDINAL", rf"(?<![\w-])({_AMOUNT})(?:{_DASH}|\s?:\s?)({_AMOUNT})(?![-:][0-9]|st|nd|rd|th)")
def _range(match: Match) -> str:
    return f"{decimal(match[1])} to {decimal(match[2])}"


@_rule("DATE", rf"(?<![A-Za-z]){_YEAR}")
def _year(match: Match) -> str:
    return in_pairs(match[0])


@_rule("CARDINAL", _SIGNED)
@_rule("DECIMAL", rf"(?=[-−]?{_WHOLE}?\.[0-9]){_SIGNED}")
def _number(match: Match) -> str:
    return decimal(match[0])


@_rule("CARDINAL", rf"\b{_ROMAN}")
def _roman(match: Match) -> str | None:
    """A lone "I" is the pronoun, but after a word with a capital that things are numbered by."""
    before = re.search(rf"\b({_NUMBERED})\s+$", _before(match))
    if not (match[0] and before) or (len(match[0]) == 1 and not before[1][0].isupper()):
        return None
    return cardinal(numbers.from_roman(match[0]))


@_rule("ORDINAL", rf"\b{_ROMAN}")
def _monarch(match: Match) -> str | None:
    if len(match[0]) < 2 or not re.search(r"\b[A-Z][a-z]+\s+$", _before(match)):
        return None
    return f"the {ordinal(numbers.from_roman(match[0]))}"


def _in_its_case(written: str, said: str) -> str:
    return said.capitalize() if written[0].isupper() else said


@_rule("PLAIN", r"\b(?:[Ss]t|[Dd]r)\b\.?")
def _saint_or_street(match: Match) -> str:
    """It is a title before a name, unless it ends an address."""
    follows_a_name = re.search(r"(?:\w\s+[A-Z]\w*|[0-9]\w*)\s+$", _before(match))
    is_title = re.match(r"\s+[A-Z]", _after(match)) or not follows_a_name
    words = {"st": ("street", "saint"), "dr": ("drive", "doctor")}[match[0][:2].lower()]
    return _in_its_case(match[0], words[bool(is_title)])


@_rule("PLAIN", rf"(?![A-Z]{{2}})\b(?i:({_any(_WORDS['short'])}))\b\.?")
def _short_form(match: Match) -> str:
    return _in_its_case(match[0], _WORDS["short"][match[1].lower()])


@_rule("PLAIN", rf"(?<!\w)(?i:({_any(_WORDS['numbered'])}))(?:\.|(?<!\w))(?=\s?[0-9])")
def _numbered(match: Match) -> str:
    return _in_its_case(match[0], _WORDS["numbered"][match[1].lower()])


@_rule("LETTERS", r"(?<![\w.])[A-Za-z](?:\.[A-Za-z])+\b\.?", r"(?<![\w.'’])[A-Z]\.(?=\s?\S)")
def _initials(match: Match) -> str:
    return spelled(match[0])


@_rule("LETTERS", r"(?<!\w['’])([A-Z]{2,}(?=s\b)|[A-Za-z]++)(s?)(?![^\W\d_])(-(?=\s|[0-9]))?")
def _letters(match: Match) -> str | None:
    shouted = re.search(r"\b[A-Z]{2,}\s+$", _before(match)) or re.match(r"\s+[A-Z]{2,}\b", _after(match))
    if is_spelled_out(match[1], bool(shouted)) or (len(match[1]) == 1 and match[1].isupper() and match[3]):
        return spelled(match[1]) + "'s" * bool(match[2])
    return None


@_rule("VERBATIM", r"&|[±×]|(?<=[\s0-9])[=+](?=\s?[0-9]|\s)")
def _sign(match: Match) -> str:
    return str(_WORDS["signs"][match[0]])


@_rule("VERBATIM", r"(?<![Α-ω])[Α-ΡΣ-Ωα-ω](?![Α-ω])")
def _greek(match: Match) -> str:
    return unicodedata.name(match[0]).split()[-1].lower().replace("lamda", "lambda")


def _in_place(match: Match, tag: str, said: str) -> Reading:
    """Keep the words apart from their neighbours, and keep a period that also ends the sentence."""
    before, after, end = _before(match), _after(match), match.end()
    if match[0].endswith(".") and not after.strip("\"'”’)] "):
        end, after = end - 1, "."
    return Reading(match.start(), end, tag, " " * before[-1:].isalnum() + said + " " * after[:1].isalnum())


def readings(sentence: str) -> Iterator[Reading]:
    """In order, and never overlapping."""
    done, spaced = 0, False
    for start in (each.start() for each in _START.finditer(sentence)):
        for tag, pattern, say in _RULES if start >= done else ():
            if (match := pattern.match(sentence, start)) and (said := say(match)):
                reading = _in_place(match, tag, said)
                yield reading._replace(said=reading.said.lstrip()) if spaced and start == done else reading
                done, spaced = match.end(), reading.said.endswith(" ")
                break
