"""Text as people type it: tidied for the parsers, and read as a list of pieces."""

import re
import unicodedata

from engine.errors import UnparsableError
from engine.pieces import DIE_FACES, FACES, JOKER, SUIT_SIGNS

MAX_TEXT_LENGTH = 1000

_PLAIN = str.maketrans(
    dict(zip("♧♢♡♤", SUIT_SIGNS.values(), strict=True))
    | dict.fromkeys("\u2010\u2013\u2014\u2212", "-")
    | dict.fromkeys("'\"`\u2018\u2019\u201c\u201d\ufe0e\ufe0f\ufeff\u200b", "")
)
_SUIT_LETTERS = str.maketrans({sign: suit.lower() for suit, sign in SUIT_SIGNS.items()})


def tidied(text: str) -> str:
    """Typed text in lower case, without the quotes, dashes and spaces that keyboards vary."""
    if len(text) > MAX_TEXT_LENGTH:
        raise UnparsableError(f"the text is longer than {MAX_TEXT_LENGTH} characters")
    plain = unicodedata.normalize("NFKC", text).lower().translate(_PLAIN)
    return " ".join(re.sub(r"[,:;.!()\[\]]", " ", plain).split())


def parse_pieces(text: str, kind: str) -> tuple[str, ...]:
    """The faces in text such as "KS 10h 2♦" or "1 2 3 4 5"."""
    plain = tidied(text).translate(_SUIT_LETTERS).replace("-", " ").replace("/", " ")
    if kind == "dice":
        # Two digits alone may be a slip for one die, such as 10.
        digits = plain.replace(" ", "")
        run_together = "/" in text or (len(plain) > 2 and " " not in plain)
        faces = list(digits) if digits.isdigit() and run_together else plain.split()
        hint = f"a die shows {DIE_FACES[0]} to {DIE_FACES[-1]}"
    else:
        plain = plain.replace("joker", JOKER.lower()).replace("10", "t")
        faces = re.findall(r"[2-9tjqka][cdhs](?=(?:[2-9tjqka][cdhs])*(?: |$))|\S+", plain)
        hint = "a card is a rank and a suit, such as KS, 10h or 2♦, or JK for a joker"
    for face in faces:
        if face.upper() not in FACES[kind]:
            raise UnparsableError(f"unknown face {face.upper()!r}: {hint}")
    if not faces:
        raise UnparsableError(f"no {kind} were given: {hint}")
    return tuple(face.upper() for face in faces)
