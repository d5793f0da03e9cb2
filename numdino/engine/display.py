"""How results show in a notebook: small tables, and a decimal beside each long fraction."""

import sys
from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape
from typing import Any

MOST_ROWS = 14
# Denominators: from here on a fraction needs its decimal, is too long for a table, and for a line.
_SHORT, _READABLE, _FILLS_A_LINE = 10**3, 10**12, 10**40


def show_decimals_in_ipython() -> None:
    """From now on a long Fraction shows with its decimal: ours, and whatever she computes from ours."""
    ipython = sys.modules.get("IPython")
    if shell := ipython and ipython.get_ipython():
        shell.display_formatter.formatters["text/plain"].for_type(Fraction, _print_fraction)


def _print_fraction(value: Fraction, printer: Any, _cycle: bool) -> None:
    if value.denominator < _SHORT or abs(value) > sys.float_info.max:
        printer.text(repr(value))
    elif value.denominator < _FILLS_A_LINE:
        printer.text(f"{value!r} ≈ {float(value):.6g}")
    else:
        printer.text(f"Fraction(…) ≈ {float(value):.6g}")


def text(value: object) -> str:
    """One cell of a table."""
    if isinstance(value, Fraction) and value.denominator > 1:
        decimal = f"{float(value):.6g}"
        sign = "=" if Fraction(decimal) == value else "≈"
        return f"{value} {sign} {decimal}" if value.denominator < _READABLE else f"{sign} {decimal}"
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def html_table(caption: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """The first cell of each row is its heading."""

    def cell(tag: str, value: object) -> str:
        return f'<{tag} style="text-align:left">{escape(text(value))}</{tag}>'

    head = "".join(cell("th", heading) for heading in headings)
    body = "".join(
        f"<tr>{cell('th', first)}{''.join(cell('td', value) for value in rest)}</tr>" for first, *rest in rows
    )
    return (
        f'<p>{escape(caption)}</p><table style="margin-left:0">'
        f"{head and f'<thead><tr>{head}</tr></thead>'}<tbody>{body}</tbody></table>"
    )


def attribute_table(caption: str, result: object, names: str) -> str:
    """A row for each attribute in `names`, so that the table also tells her what to type."""
    return html_table(caption, (), [(f".{name}", getattr(result, name)) for name in names.split()])


def shortened(rows: Sequence[Sequence[object]]) -> Sequence[Sequence[object]]:
    """The first rows of a long table, a row of dots, and the last."""
    return rows if len(rows) <= MOST_ROWS else [*rows[:8], ["…"] * len(rows[0]), *rows[-2:]]
