"""A tree diagram whose branches she fills in. Each branch is checked as a number."""

import re
import reprlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from numdino.art import diagrams
from numdino.exercises.exercise import checked_number
from numdino.exercises.item import Form, Item, Printed, checked_text
from numdino.exercises.work import Try
from numdino.language import _, colon, ngettext, semicolon
from numdino.widgets.base.markup import Markup, h, join
from numdino.widgets.course import forms
from numdino.widgets.course.kinds.number import NumberQuestion, number_question, typed_number

MOST_STAGES, MOST_BRANCHES = 3, 20
_BETWEEN = " | "
_SIGNS = {"right": "+", "wrong": "-", "unclear": "?"}
"""A try's value has one for each branch."""

Path = tuple[str, ...]


class Branch(NamedTuple):
    path: Path
    chance: NumberQuestion
    written: str
    """For the key: 2/6 shows what was counted, and 1/3 does not."""

    @property
    def name(self) -> str:
        return " → ".join(self.path)


@dataclass(frozen=True, kw_only=True)
class TreeQuestion(Item):
    branches: tuple[Branch, ...]
    """The first stage from top to bottom, then the second: the order in which she fills them in."""

    @property
    def answer_text(self) -> str:
        return semicolon().join(f"{branch.name}{colon()}{branch.written}" for branch in self.branches)

    def fields(self, form: Form) -> Markup:
        rows = diagrams.tree_rows([branch.path for branch in self.branches])
        typed = self._each(form.given.typed if form.given else "")
        signs = form.given.value if form.given and form.shows_verdict else ""

        def placed(path: Path, column: int) -> str:
            return f"grid-column:{column};grid-row:{rows[path].start + 1}/{rows[path].stop + 1}"

        def fan(start: Path) -> Markup:
            top, height = rows[start].start, len(rows[start])
            ends = (rows[path] for path in rows if path and path[:-1] == start)
            lines = "".join(f"M0 {height / 2:g}L1 {(end.start + end.stop) / 2 - top:g}" for end in ends)
            size = {"viewBox": f"0 0 1 {height}", "preserveAspectRatio": "none"}
            drawing = h("svg", h("path", d=lines, vector_effect="non-scaling-stroke"), **size)
            return h("div.nd-fan", drawing, style=placed(start, 2 * len(start) + 1), aria_hidden=True)

        def field(place: int, branch: Branch) -> Markup:
            sign = signs[place : place + 1]
            box = h(
                "input.nd-field",
                name=f"branch{place}",
                value=typed[place],
                readonly=form.is_locked,
                aria_label=branch.name,
                aria_invalid=sign in ("-", "?"),
                data_focus=form.takes_focus and not place,
                **forms.UNCORRECTED,
                **forms.drafted(form, f"branch{place}"),
            )
            mark = sign in ("+", "-") and h("span.nd-mark", "✓" if sign == "+" else "✗", aria_hidden=True)
            goes_on = any(path[:-1] == branch.path for path in rows)
            return h(
                "label.nd-branch",
                h("span.nd-chance", box, mark),
                h("span.nd-outcome", branch.path[-1]),
                classes={"nd-is-right": sign == "+", "nd-is-wrong": sign == "-", "nd-goes-on": goes_on},
                style=placed(branch.path, 2 * len(branch.path)),
            )

        tree = h(
            "div.nd-tree",
            map(fan, dict.fromkeys(branch.path[:-1] for branch in self.branches)),
            (field(place, branch) for place, branch in enumerate(self.branches)),
            style=f"--stages:{len(self.branches[-1].path)}",
            role="group",
            aria_labelledby=form.label,
        )
        return join(tree, forms.controls(form.buttons))

    def _each(self, typed: str) -> list[str]:
        return (typed.split(_BETWEEN) + [""] * len(self.branches))[: len(self.branches)]

    def show(self, given: Try) -> Markup:
        """The wrong branches, or all of them if none is."""
        listed = list(zip(self.branches, self._each(given.typed), given.value, strict=False))
        wrong = [entry for entry in listed if entry[2] == "-"]
        return join(
            semicolon().join(f"{branch.name}{colon()}{typed}" for branch, typed, _sign in wrong or listed)
        )

    def read(self, fields: Mapping[str, Any]) -> str:
        typed = (fields.get(f"branch{place}", "") for place in range(len(self.branches)))
        return _BETWEEN.join(typed_number(text).replace("|", "¦") for text in typed)

    def with_field(self, typed: str, name: str, value: object) -> str:
        fields = {f"branch{place}": text for place, text in enumerate(self._each(typed))}
        return self.read({**fields, name: value})

    def judge(self, typed: str) -> Try:
        texts = self._each(typed)
        if not all(texts):
            signs = "".join(" " if text else "?" for text in texts)
            return Try(typed, "unclear", _("Write a chance on every branch first."), signs)
        tries = [
            (branch, branch.chance.judge(text)) for branch, text in zip(self.branches, texts, strict=True)
        ]
        # No branch is marked beside an unclear one, or she could try chances at no cost.
        for verdict in ("unclear", "wrong"):
            if told := [f"**{branch.name}:** {one.why}" for branch, one in tries if one.verdict == verdict]:
                break
        else:
            return Try(typed, "right", _("Right! Every branch has its chance."), "+" * len(texts))
        signs = "".join(_SIGNS[one.verdict] for _branch, one in tries)
        if verdict == "unclear":
            return Try(typed, verdict, "\n\n".join(told), signs.replace("+", " ").replace("-", " "))
        return Try(typed, verdict, "\n\n".join(told), signs)

    def feedback(self, given: Try) -> Markup:
        wrong = given.value.count("-")
        return h("p", h("b", ngettext("{n} branch is not right.", "{n} branches are not right.", wrong)))

    @property
    def answer_value(self) -> str:
        return " ".join(branch.chance.answer_value for branch in self.branches)

    def printed(self) -> Printed:
        chances = {branch.path: branch.written for branch in self.branches}
        mistakes = [
            (f"{branch.name}{colon()}{value}", why)
            for branch in self.branches
            for value, why in branch.chance.mistakes
        ]
        blank, filled = diagrams.tree(dict.fromkeys(chances, "")), diagrams.tree(chances)
        return super().printed()._replace(mistakes=mistakes, blank=blank, filled=filled)


def tree_question(tree: Any, mistakes: Any, **common: Any) -> TreeQuestion:
    chances = dict(sorted(_chances(tree, ()), key=lambda branch: len(branch[0])))
    if len(chances) > MOST_BRANCHES:
        raise ValueError(f"a tree may have {MOST_BRANCHES} branches, and this one has {len(chances)}")
    if not isinstance(mistakes, Mapping | None):
        raise ValueError(
            f"a tree's mistakes must be a dict from branches to dicts, not {reprlib.repr(mistakes)}"
        )
    listed = {path if isinstance(path, tuple) else (path,): wrong for path, wrong in (mistakes or {}).items()}
    if unknown := [path for path in listed if path not in chances]:
        raise ValueError(f"the mistakes name {unknown[0]}, but the branches are {list(chances)}")
    branches = (
        Branch(
            path,
            number_question(
                name="", prompt="?", answer=Fraction(chance), mistakes=listed.get(path), is_chance=True
            ),
            chance,
        )
        for path, chance in chances.items()
    )
    return TreeQuestion(branches=tuple(branches), **common)


def _chances(tree: Any, start: Path) -> Iterator[tuple[Path, str]]:
    if not isinstance(tree, Mapping) or not tree:
        raise ValueError(
            f"a tree maps each outcome to its chance, or to (chance, tree), not {reprlib.repr(tree)}"
        )
    if len(start) == MOST_STAGES:
        raise ValueError(f"a tree may have {MOST_STAGES} stages, and this one has more")
    total = Fraction(0)
    for outcome, value in tree.items():
        path = (*start, checked_text("an outcome", outcome))
        given, rest = value if isinstance(value, tuple) and len(value) == 2 else (value, None)
        if not (isinstance(given, str) and re.fullmatch("[0-9]+/[1-9][0-9]*", given)):
            given = str(checked_number(f"the chance of {' → '.join(path)}", given))
        if not 0 <= (chance := Fraction(given)) <= 1:
            raise ValueError(f"the chance of {' → '.join(path)} is {chance}, which is not between 0 and 1")
        total += chance
        yield path, given
        if rest is not None:
            yield from _chances(rest, path)
    if abs(total - 1) > 1e-9:
        raise ValueError(f"the branches after {' → '.join(start) or 'the start'} add up to {total}, not 1")
