"""The lines of a letter or an e-mail that are not part of its sentences."""

import re

GREETING = re.compile(r"(?:dear|hi|hello|hey|good (?:morning|afternoon|evening))\b[^.?\r\n]{0,50}[,:!]", re.IGNORECASE)
SIGN_OFF = re.compile(
    r"--|(?:(?:with )?(?:best|kind|warm|warmest) )?(?:regards|wishes)[,.]?|(?:yours )?(?:sincerely|faithfully|truly)"
    r"(?: yours)?[,.]?|(?:best|all the best|cheers|thanks|many thanks|thank you|yours|love),",
    re.IGNORECASE,
)
"""What follows it, up to a blank line, is a signature."""
