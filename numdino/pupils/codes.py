"""Secrets, the ids that are kept in their place, and the codes that people type."""

import hmac
import re
from hashlib import sha256

# No vowels, so that a code spells nothing, and no two signs that look alike.
SIGNS = "BCDFGHJKMNPQRTVWX34679"
CLASS_CODE_LENGTH, CARD_LENGTH = 6, 10


def identity(secret: str) -> str:
    """The id that goes with a secret or a card. Knowing an id opens nothing."""
    return sha256(secret.encode()).hexdigest()[:32]


def is_id(value: object) -> bool:
    """A secret that a browser made has this form too."""
    return isinstance(value, str) and bool(re.fullmatch("[0-9a-f]{32}", value))


def code_from(digest: bytes, length: int) -> str:
    return "".join(SIGNS[byte % len(SIGNS)] for byte in digest[:length])


def tidy_code(typed: str) -> str:
    """Letter case, spaces and hyphens do not matter."""
    return re.sub(r"[^0-9A-Z]", "", typed[:80].upper())


def card_code(teacher_secret: str, seed: str) -> str:
    """Only the teacher's secret gives it, so she can print a card again although none is stored."""
    return code_from(hmac.digest(teacher_secret.encode(), f"card {seed}".encode(), "sha256"), CARD_LENGTH)


def tablet_secret(teacher_secret: str, class_id: str) -> str:
    return hmac.digest(teacher_secret.encode(), f"tablet {class_id}".encode(), "sha256").hex()[:32]
