"""Numbers that are spelled out in any of our languages, turned into digits. See `locales/en/reading.toml`."""

import re

from numdino.language import any_word, reading

_CARDINALS = {
    word: value
    for row in (words["counting"] for words in reading())
    for value, words in zip([*range(20), *range(20, 101, 10)], row.split(), strict=True)
    for word in words.split(",")
} | dict.fromkeys(any_word("answers", "thousand").split("|"), 1000)
_PART = "|".join(sorted(_CARDINALS, key=len, reverse=True))
_DENOMINATORS = {
    int(value): any_word("denominators", value) for words in reading() for value in words["denominators"]
}
ENDING = f"(?:{any_word('answers', 'ending')})"
_POINT = any_word("answers", "point")


def _added(total: int, value: int) -> int:
    return total + value if value < 100 else total - total % 1000 + (total % 1000 or 1) * value


def _cardinal(word: str) -> int | None:
    """German, Dutch and Italian write a whole number as one word."""
    if not re.fullmatch(f"(?:{_PART})(?:(?:und|en)?(?:{_PART}))*", word):
        return None
    total = 0
    for part in re.findall(f"({_PART})(?:und|en)?", word):
        total = _added(total, _CARDINALS[part])
    return total


def _denominator(word: str) -> int | None:
    stem = re.sub(ENDING + "$", "", word)
    regular = (_cardinal(stem + lost) for lost in ("", *"eaioys") if stem != word and len(stem) > 2)
    irregular = (value for value, pattern in _DENOMINATORS.items() if re.fullmatch(pattern, word))
    return next(irregular, None) or next(filter(None, regular), None)


def _continues(total: int, value: int) -> bool:
    """Whether two numbers in a row are one, as in "twenty one", "soixante douze" and "two hundred"."""
    if value in (100, 1000):
        return 0 < total % 1000 < value
    room = 1000 if total % 1000 == 0 else 100 if total % 100 == 0 else 20 if total % 100 in (60, 80) else 10
    return total > 0 and total % 10 == 0 and 0 < value < room


def in_digits(text: str) -> str:
    """Turns "two fifths of them" into "2/5 of them"."""
    text = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", text).replace("quatre vingt", "quatrevingt")
    text = re.sub(r"\bonce (?=in|every|out)", "1 ", text).replace("dreiviertel", "3/4")
    words: list[str] = []
    for word in text.split():
        value, below = _cardinal(word), _denominator(word)
        if words[-1:] == ["a"] and (below or value in (100, 1000)):
            words[-1] = "1"
        if below and words[-2:-1] == ["a"] and words[-1].isdecimal() and _continues(int(words[-1]), below):
            words[-2] = "1"
        if value and len(words) > 1 and words[-1] in ("and", "et", "y") and words[-2].isdecimal():
            words.pop()
        last, has_two = words[-1] if words else "", len(words) > 1 and words[-2].isdecimal()
        if value is not None:
            joins = last.isdecimal() and _continues(int(last), value)
            words.append(str(_added(int(words.pop()), value) if joins else value))
        elif below and last.isdecimal():
            # In "one twenty fourth" the twenty belongs below the line, but not in "twenty fourths".
            if has_two and below > 2 and _continues(int(last), below):
                below = _added(int(words.pop()), below)
            words[-1] += f"/{below}"
        else:
            words.append("1/2" if below == 2 else word)
    return re.sub(
        rf"(?<![a-z] )\b(?:{_POINT})((?: \d+)+)",
        lambda found: "." + found[1].replace(" ", ""),
        " ".join(words),
    )
