"""The value of a calculation that a student writes beside her answer, as in "1 - (2/3)^2 = 5/9"."""

import ast
import operator
import re
from collections.abc import Callable
from fractions import Fraction

CALCULATION = r"[\d)%] ?[-+*×x·^]+ ?[-\d(]"
_LARGEST_POWER = 4000  # bits, above or below the line
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
# A fraction is one number, so that 1/2 : 1/4 is 2. Beside a power it is not.
_NUMBER = r"(?<![\^/\d.,])(?:\d+ )?\d+/\d+(?![\d.,]| ?[\^%])|[\d.,](?:[\d.,']| (?=\d))*(?: ?%)?"


def worked_out(text: str, read: Callable[[str], Fraction]) -> Fraction | None:
    """`read` gives the value of each number in it. None if it is no calculation that we can do."""
    numbers: list[Fraction] = []

    def named(found: re.Match[str]) -> str:
        numbers.append(read(found[0]))
        return f" n{len(numbers) - 1} "

    def value(node: ast.expr) -> Fraction:
        match node:
            case ast.Name(name):
                return numbers[int(name[1:])]
            case ast.UnaryOp(ast.USub(), operand):
                return -value(operand)
            case ast.BinOp(left, ast.Pow(), right):
                base, power = value(left), value(right)
                bits = max(base.numerator.bit_length(), base.denominator.bit_length())
                if power.denominator == 1 and bits * abs(power) <= _LARGEST_POWER:
                    return Fraction(base ** int(power))
            case ast.BinOp(left, sign, right):
                return Fraction(_OPERATORS[type(sign)](value(left), value(right)))
        raise SyntaxError

    formula = re.sub(_NUMBER, named, re.sub(r" ?(?:\^|\*\*) ?", "^", text))
    formula = re.sub(r"(?<=[\d)]) *\(", "*(", formula).translate(str.maketrans("×·:", "**/"))
    if not re.fullmatch(r"[-+*/^() n\d]+", formula):
        return None
    try:
        return value(ast.parse(formula.replace("^", "**").strip(), mode="eval").body)
    except (SyntaxError, ValueError, LookupError, ZeroDivisionError):
        return None
