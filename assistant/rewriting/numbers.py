"""The ways to say a number. Each takes the digits as they were written."""

import re

from num2words import num2words

_LONGEST = 15  # digits; a longer number is read out one by one


def _plain(words: str) -> str:
    return re.sub(r",? and |, |-", " ", words)


def digits(written: str) -> str:
    return " ".join("o" if each == "0" else num2words(int(each)) for each in written if each.isdecimal())


def cardinal(written: str) -> str:
    whole = written.replace(",", "")
    if len(whole) > _LONGEST or (whole[0] == "0" and len(whole) > 1):
        return digits(whole)
    return _plain(num2words(int(whole)))


def ordinal(written: str) -> str:
    return _plain(num2words(int(written.replace(",", "")), to="ordinal"))


def decimal(written: str) -> str:
    """With or without a sign, a whole part and a fraction."""
    whole, _, fraction = written.lstrip("-−").partition(".")
    words = ["minus"] if written[0] in "-−" else []
    words += [cardinal(whole)] if whole else []
    words += ["point", "zero" if fraction == "0" else digits(fraction)] if fraction else []
    return " ".join(words)


def in_pairs(written: str) -> str:
    """As years and house numbers are said: nineteen o five, but two thousand five."""
    if len(written) not in (3, 4) or written[0] == "0" or written[-3:-1] == "00":
        return cardinal(written)
    return f"{cardinal(written[:-2])} {'hundred' if written[-2:] == '00' else cardinal(written[-2:])}"


def plural(words: str) -> str:
    return words[:-1] + "ies" if words.endswith("y") else words + "es" if words.endswith("x") else words + "s"


def fraction(above: str, below: str) -> str:
    part = {"2": "half", "4": "quarter"}.get(below) or ordinal(below)
    return f"{cardinal(above)} {part if above == '1' else plural(part)}"


def from_roman(numeral: str) -> str:
    values = [{"I": 1, "V": 5, "X": 10, "L": 50}[letter] for letter in numeral]
    return str(sum(-x if x < following else x for x, following in zip(values, [*values[1:], 0], strict=True)))
