"""A class's answers and predictions, on the teacher's page and, without names, on the projector."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import count
from math import ceil, floor
from statistics import median
from typing import Any

from numdino.exercises.item import Column, Scale, Wrong
from numdino.exercises.questions import Asked
from numdino.exercises.work import Work
from numdino.language import _, colon, ngettext, semicolon
from numdino.pupils.classwork import LessonPage, Member
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.course.forms import picture
from numdino.widgets.teacher.controls import button, hint, row, table
from numdino.widgets.teacher.pupil_views import STATE_WORDS, legend, named, state_class, work_mark
from numdino.words.markdown import markdown

_MOST_WRONG = 4
_MARKED_STATES = ("right", "helped", "tried", "not reached")

Setting = Callable[[str], object]
"""Gives a setting of the class: `revealed:KEY` for an answer, and `hidden:KEY PUPIL` for a pupil's text."""


def overview(lesson: LessonPage, members: Sequence[Member]) -> Markup:
    """A mark for each pupil and question."""
    questions = lesson.questions
    numbers = (
        h("th", "".join(filter(str.isdecimal, q.heading)) or q.heading, scope="col", title=q.heading)
        for q in questions
    )
    rows = (
        h(
            "tr",
            h("th", named(one), scope="row"),
            (h("td", work_mark(one.work(lesson, q))) for q in questions),
            key=one.id,
        )
        for one in members
    )
    states = _MARKED_STATES if all(q.item.is_marked for q in questions) else STATE_WORDS
    return h(
        "div.nd-t-stack.nd-c-grid",
        legend({state: _(STATE_WORDS[state]) for state in states}),
        table(_("Each pupil's questions"), (h("tr", h("th", _("Pupil"), scope="col"), numbers), rows)),
    )


def _switch(name: str, setting: Setting, on: str, off: str, **attributes: Any) -> Markup:
    return button(
        off if setting(name) else on, "class_reveal", ("-" if setting(name) else "+") + name, **attributes
    )


def card(
    lesson: LessonPage, asked: Asked, members: Sequence[Member], setting: Setting, *, big: bool = False
) -> Markup:
    item, key, works = asked.item, lesson.key(asked), [member.work(lesson, asked) for member in members]
    summary, is_revealed = item.summary(works), bool(setting(f"revealed:{key}"))
    some = {"some": sum(work.best.standing is not None for work in works), "all": len(members)}
    told = (
        _("{some} of {all} have predicted.", **some)
        if item.is_prediction
        else _("{some} of {all} have answered.", **some)
    )
    if summary.scale and (guesses := [guess for _pupil, guess in summary.scale.guesses]):
        told += " " + _("The median is {guess}.", guess=summary.scale.words(median(guesses)))
    names = [None if big else member.label for member in members]
    body = (
        summary.wrong is not None and _marked(asked, works, summary.wrong, is_revealed or not big),
        summary.columns and _choice_plot(summary.columns, names, is_revealed),
        summary.scale and _dot_plot(summary.scale, names, item.answer_text if is_revealed else None),
        summary.wrong is None and hint(told),
        summary.texts
        and _texts(
            [(members[n], text, f"hidden:{key} {members[n].id}") for n, text in summary.texts], setting, big
        ),
    )
    labels = (
        (_("Reveal the truth"), _("Hide the truth"))
        if item.is_prediction
        else (_("Reveal the answer"), _("Hide the answer"))
    )
    buttons = row(
        (item.is_prediction or (big and item.is_marked))
        and _switch(f"revealed:{key}", setting, *labels, primary=not is_revealed),
        not big
        and button((_("Show it big"), h("span.nd-unseen", f"{colon()}{asked.heading}")), "class_show", key),
    )
    wording = h("div", h("h3", asked.heading), h("div.nd-c-prompt", markdown(item.prompt)), lang=asked.lang)
    return h(
        "section.nd-c-asked",
        h("header", wording, item.picture and picture(item.picture), buttons),
        asked.is_drawn and hint(_("Each pupil has numbers of her own. This is one example.")),
        body,
        classes={"nd-t-card": not big},
        key=key,
    )


def _marked(asked: Asked, works: list[Work], wrong: list[Wrong], is_told: bool) -> Content:
    """The explanations give the answer away, so they wait with it."""
    states = Counter(work.state for work in works)
    bar = (h(f"i.{state_class(state)}", style=f"flex-grow:{states[state]}") for state in _MARKED_STATES)
    mistakes = (
        h(
            "li",
            h("b", given),
            h(
                "span.nd-c-count",
                h("i", style=f"--share:{pupils / wrong[0].pupils:.2f}"),
                ngettext("{n} pupil", "{n} pupils", pupils),
            ),
            h("div", is_told and markdown(why)),
        )
        for given, why, pupils in wrong[:_MOST_WRONG]
    )
    return (
        h("div.nd-c-bar", bar, aria_hidden=True),
        h(
            "div.nd-c-totals",
            legend({state: (h("b", states[state]), " ", _(STATE_WORDS[state])) for state in _MARKED_STATES}),
            is_told and h("div.nd-c-truth", _("Answer:"), " ", h("b", markdown(asked.item.answer_text))),
        ),
        bool(wrong) and (h("h4", _("Commonest wrong answers")), h("ul.nd-c-wrong", mistakes)),
    )


def _texts(given: list[tuple[Member, str, str]], setting: Setting, big: bool) -> Markup:
    """Each text comes with the name of the setting that keeps it off the projector."""
    if big:
        # In the order of the alphabet, which says nothing of who wrote what.
        shown = sorted(text for _member, text, name in given if not setting(name))
        return h("ul.nd-c-texts", (h("li", h("p", text)) for text in shown))
    texts = (
        h(
            "li",
            h("p", text),
            h(
                "footer",
                named(member),
                _switch(name, setting, _("Hide"), _("Show"), title=_("On the projector")),
            ),
            classes={"nd-c-away": bool(setting(name))},
            key=member.id,
        )
        for member, text, name in given
    )
    return h("ul.nd-c-texts", texts)


def _dot(names: Sequence[str | None], pupil: int, guess: str, style: str | None = None) -> Markup:
    return h("i.nd-c-dot", style=style, key=pupil, title=names[pupil] and f"{names[pupil]}{colon()}{guess}")


def _choice_plot(columns: Sequence[Column], names: Sequence[str | None], is_revealed: bool) -> Markup:
    def column(one: Column) -> Markup:
        flag = is_revealed and one.is_truth and h("strong.nd-c-flag", _("The truth"))
        return h(
            "div.nd-c-choice",
            h("div.nd-c-dots", (_dot(names, pupil, one.choice) for pupil in one.pupils)),
            h("div.nd-c-label", h("b", len(one.pupils)), h("div", markdown(one.choice)), flag),
            classes={"nd-c-true": bool(flag)},
        )

    return h("div.nd-c-choices", map(column, columns))


def axis(values: Sequence[Fraction]) -> list[Fraction]:
    """Round ticks, at most seven, that reach from zero to every value."""
    low, high = min(Fraction(0), *values), max(Fraction(0), *values)
    high = high if high > low else Fraction(1)
    steps = (times * Fraction(10) ** power for power in count(-3) for times in (1, 2, 5))
    step = next(step for step in steps if 5 * step >= high - low)
    return [n * step for n in range(floor(low / step), ceil(high / step) + 1)]


def _dot_plot(scale: Scale, names: Sequence[str | None], truth: str | None) -> Markup:
    """`truth` is None until it is revealed, and so long not even the axis depends on it."""
    values = [guess for _pupil, guess in scale.guesses]
    ticks = axis(values + [scale.truth] * (truth is not None) or [scale.most or Fraction(10)])

    def place(value: Fraction) -> float:
        return float((value - ticks[0]) / (ticks[-1] - ticks[0]))

    # Round guesses must stand where they belong: between ticks 20% apart, 5% needs a column of its own.
    is_in_twos = str((ticks[1] - ticks[0]) * 1000).startswith("2")
    columns = (len(ticks) - 1) * (20 if len(ticks) < 4 else 8 if is_in_twos else 10)
    stacks: Counter[int] = Counter()
    dots = []
    for pupil, guess in scale.guesses:
        column = round(place(guess) * columns)
        dots.append(
            _dot(names, pupil, scale.words(guess), f"--x:{column / columns:.4f};--y:{stacks[column]}")
        )
        stacks[column] += 1
    line = truth is not None and h(
        "div.nd-c-truth-line",
        h("strong.nd-c-flag", _("The truth: {truth}", truth=truth)),
        style=f"--x:{place(scale.truth):.4f}",
    )
    listed = _("A dot for each guess: {guesses}", guesses=semicolon().join(map(scale.words, sorted(values))))
    labels = (h("span", scale.words(tick), style=f"--x:{place(tick):.4f}") for tick in ticks)
    return h(
        "div.nd-c-plot",
        h("div.nd-c-field", line, h("div", dots, role="img", aria_label=listed)),
        h("div.nd-c-axis", labels, aria_hidden=True),
        style=f"--tallest:{max(stacks.values(), default=1)};--columns:{columns}",
    )
