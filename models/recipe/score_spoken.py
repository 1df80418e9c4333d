"""Score the `spoken` rewrite: the share of sentences that match, and whether each number can be heard back.

Case and the spaces round punctuation are not compared, since the corpus has neither as people write them.
"""

import argparse
import json
import re
import unicodedata
from pathlib import Path

from emendo import Rewriter, Suggestion, apply_suggestions
from emendo.models.recipe.corpus import read_text

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_VALUES = {word: i for i, word in enumerate(_SMALL.split())} | {"o": 0, "a": 1, "an": 1, "half": 2}
_VALUES |= {word: 10 * i for i, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2)}
_VALUES |= {"first": 1, "second": 2, "third": 3, "quarter": 4, "fifth": 5, "eighth": 8, "ninth": 9, "twelfth": 12}
_VALUES |= {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_MONTHS = "january february march april may june july august september october november december".split()


def _value(word: str) -> int | None:
    stem = re.sub(r"(?<=x)es$|s$", "", re.sub(r"ie(s|ths?)$", "y", word))
    return next((_VALUES[x] for x in (word, stem, stem.removesuffix("th")) if x in _VALUES), None)


def _number(values: list[int]) -> int | None:
    """What some number words come to, if they make one number. Written apart from the code that says numbers."""
    if len(values) < 2:
        return values[0] if values else 0
    top = max(values)
    at = values.index(top)
    if top < 100:
        return sum(values) if len(values) == 2 and values[0] in range(20, 100, 10) and 0 < values[1] < 10 else None
    times, rest = _number(values[:at]), _number(values[at + 1 :])
    return times * top + rest if times and rest is not None and rest < top and 0 not in values else None


def _can_be_heard(digits: str, values: list[int]) -> bool:
    """Whether the words can be cut into numbers that give the digits. Zeros that lead a number may be silent."""
    if not values:
        return not digits.strip("0")
    if digits.startswith("0") and _can_be_heard(digits[1:], values):
        return True
    heard = ((_number(values[:i]), values[i:]) for i in range(len(values), 0, -1))
    return any(
        digits.startswith(str(n)) and _can_be_heard(digits[len(str(n)) :], rest) for n, rest in heard if n is not None
    )


def keeps_its_number(written: str, suggestion: Suggestion) -> bool:
    old, said = written[suggestion.start : suggestion.end], suggestion.replacements[0]
    if suggestion.tag in ("MEASURE", "TIME"):  # a power and the unit "second" are no part of the number
        old, said = re.sub(r"(?<=[a-z])[23²³]", "", old), re.sub(r"\bseconds?\b", "", said)
    if suggestion.tag == "MONEY" and re.search(r"[0-9]\s?[a-zA-Z]", old):  # nor is the scale in "$5m"
        said = re.sub(r"(.*) (?:thousand|\w+illion)", r"\1", said)
    if iso := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", old):
        old = iso[3] + iso[2] + iso[1]
    months = {} if re.search("[A-Z]", old) else {month: i for i, month in enumerate(_MONTHS, 1)}
    words = [word.lower() for word in said.split() if len(word) > 1 or word.islower()]
    values = [value for word in words if (value := months.get(word, _value(word))) is not None]
    digits = re.sub("[^0-9]", "", unicodedata.normalize("NFKC", old))
    return not digits or _can_be_heard(digits, values)


def natural(text: str) -> str:
    """Close up the spaces that tokenizing put in."""
    return re.sub(r"(?<=[($]) | (?=[.,;:!?%)]|n't\b|'(?:s|m|re|ve|ll|d)\b)", "", text)


def _compared(text: str) -> list[str]:
    return re.findall(r"\w+|\S", text.lower().replace(" n't", "n't"))


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path, help="such as DATA/spoken/dev.jsonl.gz")
    args = parser.parse_args(argv)
    rows = [json.loads(line) for line in read_text(args.pairs).splitlines()]
    exact = copied = doubtful = 0
    for row in rows:
        written, wanted = natural(row["source"]), _compared(row["targets"][0])
        edits = Rewriter().rewrite(written, "spoken")
        exact += _compared(apply_suggestions(written, edits)) == wanted
        copied += _compared(written) == wanted
        doubtful += sum(not keeps_its_number(written, edit) for edit in edits)
    shares = {"exact": round(100 * exact / len(rows), 1), "exact_if_copied": round(100 * copied / len(rows), 1)}
    print(json.dumps({"sentences": len(rows)} | shares | {"numbers_not_heard_back": doubtful}))


if __name__ == "__main__":
    main()
