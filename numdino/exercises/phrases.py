"""The numbers in an answer such as "p = 8/20, or 2 in 5", without the words around them."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from numdino.exercises.number_words import ENDING, in_digits
from numdino.language import N_, _, any_word

NOT_A_NUMBER = N_(
    "That does not read as a number. Type a fraction (3/4), a decimal (0.75) or a percentage (75%)."
)
ONE_NUMBER = N_("Type just one number, in digits, with no other words.")
_words = partial(any_word, "answers")
_PERCENT = rf"(?:{_words('percent')})\b"
_OUT_OF, _OF, _DIVIDED_BY, _OR = map(_words, ("out_of", "of", "divided_by", "or"))
# In a question, these ask for a number out of 100.
PER_HUNDRED = rf"\b(?:{_OUT_OF}|{_OF}) 100\b|(?<![\d ]) ?(?:%|{_PERCENT})|(?:p[eo]u?r|pro)[cz]ent[aus]"

# Each is a pattern and what it stands for, in the order of their use.
_SPELLINGS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\bfraction\((-?\d+), ?(\d+)\)|\\d?frac\{(\d+)\}\{(\d+)\}", r"\1\3/\2\4"),
    (r"\bnp\.\w+|[$£€°#\"¿¡?]|^'|'$|\bor so\b|(?<!\d)!+$", ""),
    (r"^[a-z]+ ?\(.*?\) ?(?=[=≈:]|is\b)", "p"),
    (r"(?<=[a-z])[.'](?!\d)|(?<=[a-z])[:,]", " "),
    (rf"(?<![a-z]){_PERCENT}", "%"),
    (r"\b(a|\d+) (\d+)(?:ths?|rds?|s?tel)\b", lambda found: f"{found[1].replace('a', '1')}/{found[2]}"),
    (r"^% ?([\d.,]+)$", r"\1%"),
    (r"\b(?:un[aeo]?|eine?|een) (?=\d+(?:[.,']\d| ?%))", ""),
    (r"\b(?:de|en) (?:plus|moins)\b(?! de| ?\d)", ""),
    # A comma after a number that can take no decimal point begins another number.
    (r"(%|\d[.,]\d+|(?:/ ?|\d [a-z ]+)\d+), (?=[\d.])|(%|/\d+),(?=[\d.]+ ?[%/])", r"\1\2;"),
    (r"(?<=\d), (?=\d+[./]\d)", ";"),
    (rf"(/ ?\d+) ?(?:{ENDING}|rds?|nds?|sts?|emes?|e|º)(?![a-z\d+-])", r"\1"),
    (r"(\d+)(?:\u0307(\d*)\u0307|\u0307)", lambda found: f"{found[1][:-1]}({found[1][-1]}{found[2] or ''})"),
    (r"(?:\d[\u0304\u0305])+", lambda found: f"({found[0][::2]})"),
    (r"(?<=\d) ?(%?) ?(?:r|rec|recurring|repeating|period[a-z]+|repeterend)\b", r"...\1"),
    (r"(?<=[.,]) ?periode ?(\d+)", r"(\1)"),
    (r"% ?\.{2,}", "...%"),
    (r"\b(?:evens|even (?:chance|odds)|(half|halbe?|moitie|mitad|meta)[ -](?:[a-z]+ )?\1)\b", "1/2"),
    (f"^(?:{_words('impossible')})$", "0"),
    (f"^(?:{_words('certain')})$", "1"),
)
_JOINS = (
    (r"(?<![\d.,])50 ?%?(?:[-:/ ]| to ) ?50(?![\d.,])%?", "50/50"),
    (r"(/\d+) (?:(?:of|de|d|di|van) )?[a1] ?%", r"\1%"),
    (r"(/\d+|%) (?:of|von|van|de|di) (?=\d)", r"\1×"),
    (rf"(?<=[\d)]) (?:{_DIVIDED_BY}) (?=[\d(])", "/"),
    # "Une chance sur 30" is a fraction, but "une chance de 30 %" is not.
    (rf"(?<=\d) ?(?:(?:[a-z]+ )?(?:{_OUT_OF})|(?:(?<!\b1 )[a-z]+ )?(?:{_OF})) ?(?=\d)", "/"),
    (rf"(?<=\d) (?:{_words('and')}) (?=\d+/)", " "),
    (rf"(?<=\d) ?(?:{_words('odds_to')}) ?(?=\d)", ":"),
    (rf"(?<=[\d)]) ?(?:{_words('times')}) ?(?=[\d(])", "×"),
    (rf"\b(?:{_words('minus')}) (?=\d)", "-"),
)
# Any other word is taken for a unit or for part of a sentence. These would change the number.
_CHANGE_IT = f"[πφ]|{_words('or', 'changes_the_number')}"
_CHANGE_WHAT_FOLLOWS = _words("changes_what_follows")


def plain(text: str) -> str:
    """Without accents, except for the dots and bars over recurring digits."""
    return re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", text.casefold()))


def numbers_in(text: str) -> tuple[list[str], bool]:
    """The number or calculation on each side of an equation, and whether a misspelt word may be missing."""
    text = plain(text)
    for pattern, meaning in _SPELLINGS:
        text = re.sub(pattern, meaning, text).strip()
    # A calculation's x must not look like a word before a bracket.
    text = re.sub(r"(?<=[\d)]) ?x ?(?=\()", "×", text)
    text = re.sub(r"(?<=[\d%]),? (?:is|ist|so|also|donc|dus|because|equals|makes) (?=\d)", "=", text)
    sides = re.split(rf"[=-]>|[=≈≃~→;]|(?:,|\b)(?: ?{_OR}) (?=[\d.])|(?<=[\d%a-z]) (?=\([^)]*\d)", text)
    found = [number for side in sides for number in _number_in(side)]
    if not found:
        raise ValueError(_(NOT_A_NUMBER))
    return found, not re.search(r"\d", text) and bool(re.search("[a-z]{3}", _joined(in_digits(text))))


def _joined(text: str) -> str:
    for pattern, meaning in _JOINS:
        text = re.sub(pattern, meaning, text)
    return text


def _number_in(side: str) -> list[str]:
    """It is empty for a side such as "p"."""
    number = r"((?:[^a-zπφ\d]*\d(?:e[-+]?(?=\d))?)+[^a-zπφ]*)"
    parts = re.split(number, _joined(in_digits(re.sub(r"(?<=[a-z])(?=[%/])|(?<=/)(?=[a-z])", " ", side))))
    if len(parts) > 3 and re.search(r"\d", side):
        # "20 ways to pick two tiles"
        parts = re.split(number, _joined(side))
    words = " ".join(parts[::2])
    if len(parts) > 3 or re.search(rf"[<>≤≥≠!%]|\b(?:{_CHANGE_IT})\b", words):
        raise ValueError(_(ONE_NUMBER if len(parts) > 1 else NOT_A_NUMBER))
    if len(parts) == 1:
        return []
    # An o or an l that touches a digit was meant as a 0 or a 1.
    if re.search(rf"\b(?:{_CHANGE_WHAT_FOLLOWS})\b", parts[0]) or re.search(r"\d[ol]\b|\b[ol]\d", side):
        raise ValueError(_(ONE_NUMBER))
    text = re.sub(r"(?<!\.)[.,]$", "", parts[1].strip().rstrip("( ")).strip()
    text = text[1:-1] if re.fullmatch(r"\([^()]*\)", text) else text
    return [re.sub(r"(?<![\d.,])\(([\d., ]*)\)", r"\1", text) if "(" in text else text.rstrip(")")]
