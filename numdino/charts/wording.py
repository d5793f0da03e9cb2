"""Words that several charts share, in the current language."""

import re

from numdino.exact.checks import Chance, current_name
from numdino.exercises.writing import decimal
from numdino.language import Nn_, _, ngettext, with_marks
from numdino.players import OPPONENTS
from numdino.words.names import NAMES

_AMOUNTS = {"pairs": Nn_("{n} pair", "{n} pairs"), "games": Nn_("{n} game", "{n} games")}


def amount(of: str, count: int) -> str:
    return ngettext(*_AMOUNTS[of], count)


def memory(value: Chance) -> str:
    if value == 0:
        return _("no memory")
    return _("perfect memory") if value == 1 else _("memory {memory}", memory=decimal(value))


def player_name(name: str) -> str:
    """Of a built-in player as on the board, or of one with a memory. A function keeps its own."""
    if found := re.fullmatch(r"memory ([01](?:\.\d+)?)", name):
        return _("memory {memory}", memory=with_marks(found[1]))
    level = current_name(name)
    return _(NAMES[level]) if level in OPPONENTS else name
