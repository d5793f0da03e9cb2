"""Words that several charts share, in the current language."""

from numdino.exact.checks import Chance
from numdino.exercises.writing import decimal
from numdino.language import Nn_, _, ngettext

_AMOUNTS = {"pairs": Nn_("{n} pair", "{n} pairs"), "games": Nn_("{n} game", "{n} games")}


def amount(of: str, count: int) -> str:
    return ngettext(*_AMOUNTS[of], count)


def memory(value: Chance) -> str:
    if value == 0:
        return _("no memory")
    return _("perfect memory") if value == 1 else _("memory {memory}", memory=decimal(value))
