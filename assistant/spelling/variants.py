"""How British and American spellings of a word differ. The rules overreach, so the dictionaries have the last word."""

import re
from collections.abc import Iterable
from functools import lru_cache

_AMERICAN_FOR_BRITISH = {
    "our": ("(?<=..[^f])ou(?=r)|(?<=m)ou(?=l)|(?<=^od)ou(?=r)", "o"),
    "ise": ("(?<=..[iy])s(?=e[sdr]?$|ers$|ing|ation|abl)", "z"),
    "re": ("(?<=[bgrtv])re(?=s?$)", "er"),
    "red": ("(?<=[bt])red$", "ered"),
    "ae": ("[ao]e(?=[^s].)|ae(?=s.)", "e"),
    "ce": ("(?<=en)c(?=e[sd]?$|ing$)", "s"),
    "ll": ("(?<=[aeiou])ll(?=ed$|ing$|[eo]rs?$|ous|ery)", "l"),
    "mme": ("mme(?=s?$)", "m"),
    "ogue": ("ogue(?=s?$)", "og"),
    "e": ("(?<=[gkvz])e(?=ment|ing|able)", ""),
}
RULES = {name: (re.compile(british), american) for name, (british, american) in _AMERICAN_FOR_BRITISH.items()}
CANADA_AS_AMERICA = ("ise", "mme")
CANADA_HAS_BOTH = ("ae", "e")
LOOKS_BRITISH = re.compile("ou[rl]|[iy]s[eia]|re[sd]?$|[ao]e|ence|[aeiou]ll|mme|ogue|[gkvz]e(?:ment|ing|able)")

# British/American, with a star on the one that Canada writes.
_IRREGULAR = (
    "*grey/gray tyre/*tire tyres/*tires *pyjamas/pajamas cosy/*cozy aeroplane/*airplane aeroplanes/*airplanes "
    "*jewellery/jewelry sceptic/*skeptic sceptics/*skeptics sceptical/*skeptical scepticism/*skepticism "
    "aluminium/*aluminum fulfil/*fulfill fulfils/*fulfills fulfilment/*fulfillment *enrol/enroll "
    "*enrolment/enrollment *instalment/installment skilful/*skillful *wilful/willful plough/*plow "
    "*moustache/mustache *cheque/check *cheques/checks *practise/practice *practised/practiced "
    "*practising/practicing *woollen/woolen *manoeuvre/maneuver *manoeuvres/maneuvers mum/*mom maths/*math "
    "*sulphur/sulfur *sulphate/sulfate artefact/*artifact artefacts/*artifacts diarrhoea/*diarrhea"
)
IRREGULAR = {
    word: (*pair.replace("*", "").split("/"), pair.partition("*")[2].partition("/")[0])
    for pair in _IRREGULAR.split()
    for word in pair.replace("*", "").split("/")
}
"""For either spelling: the British, the American and the Canadian."""


def respelled(word: str, rules: Iterable[str]) -> str:
    for name in rules:
        british, american = RULES[name]
        word = british.sub(american, word)
    return word


@lru_cache(maxsize=50_000)
def skeleton(word: str) -> str:
    """What all spellings of a lower-case word share. It is often the American one."""
    if word in IRREGULAR:
        return IRREGULAR[word][1]
    return respelled(word, RULES) if LOOKS_BRITISH.search(word) else word
