"""A class's answers and predictions, on the teacher's page and, without names, on the projector."""

from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import count
from math import ceil, floor
from statistics import median

from numdino.exercises.questions import Asked, Prediction, WordQuestion
from numdino.exercises.writing import counted
from numdino.results import classwork
from numdino.results.classwork import STATES, Attempt, LessonPage
from numdino.results.pupil import Pupil
from numdino.widgets.base.markup import Content, Markup, h
from numdino.widgets.teacher.controls import button, hint, row, table
from numdino.widgets.teacher.pupil_views import legend, mark, named, state_class
from numdino.words.markdown import markdown

_MOST_WRONG = 4


def overview(lesson: LessonPage, pupils: Sequence[Pupil]) -> Markup:
    """A mark for each pupil and question."""

    def cell(pupil: Pupil, asked: Asked) -> Markup:
        one = classwork.attempt(pupil, asked)
        return h("td", mark(one.state, one.state + ", then right" * (one.state == "helped" and one.is_right)))

    questions = lesson.questions
    numbers = (
        h("th", "".join(filter(str.isdecimal, q.heading)) or q.heading, scope="col", title=q.heading)
        for q in questions
    )
    rows = (
        h("tr", h("th", named(p), scope="row"), (cell(p, q) for q in questions), key=p.id) for p in pupils
    )
    states = (*STATES, *["written"] * (not all(map(classwork.is_marked, questions))))
    return h(
        "div.nd-t-stack.nd-c-grid",
        legend({state: state.capitalize() for state in states}),
        table("Each pupil's questions", (h("tr", h("th", "Pupil", scope="col"), numbers), rows)),
    )


def card(asked: Asked, pupils: Sequence[Pupil], toggled: Collection[str], *, big: bool = False) -> Markup:
    """`toggled` has the keys of what she has revealed, and of the texts that she keeps off the projector."""
    item, is_revealed, hidden = asked.item, asked.key in toggled, ""
    if isinstance(item, Prediction):
        guesses = [(pupil, guess) for pupil in pupils if (guess := classwork.guess(pupil, asked)) is not None]
        body, hidden = _prediction(item, guesses, len(pupils), is_revealed, big), "truth"
    else:
        attempts = [classwork.attempt(pupil, asked) for pupil in pupils]
        given = [
            (pupil, one.work.typed) for pupil, one in zip(pupils, attempts, strict=True) if one.work.typed
        ]
        if classwork.is_marked(asked):
            body, hidden = _marked(asked, attempts, is_revealed or not big), "answer" * big
        elif isinstance(item, WordQuestion) and item.choices:
            body = (
                _choice_plot(item.choices, given, None, big),
                hint(f"{len(given)} of {len(pupils)} have chosen."),
            )
        else:
            body = (
                hint(f"{len(given)} of {len(pupils)} have written something."),
                _texts(asked, given, toggled, big),
            )
    label = f"{'Hide' if is_revealed else 'Reveal'} the {hidden}"
    buttons = row(
        hidden and button(label, "class_reveal", asked.key, primary=not is_revealed),
        not big
        and button(("Show it big", h("span.nd-unseen", f": {asked.heading}")), "class_show", asked.key),
    )
    wording = h("div", h("h3", asked.heading), h("div.nd-c-prompt", markdown(item.prompt)), lang=asked.lang)
    return h(
        "section.nd-c-asked",
        h("header", wording, buttons),
        body,
        classes={"nd-t-card": not big},
        key=asked.key,
    )


def _marked(asked: Asked, attempts: list[Attempt], is_told: bool) -> Content:
    """The explanations give the answer away, so they wait with it."""
    task, states = classwork.task_of(asked), Counter(one.state for one in attempts)
    bar = (h(f"i.{state_class(state)}", style=f"flex-grow:{states[state]}") for state in STATES)
    wrong = classwork.wrong_answers(asked, attempts)[:_MOST_WRONG]
    mistakes = (
        h(
            "li",
            # A wrong choice is one of the author's, and a number is the pupil's own text.
            h("b", markdown(typed) if isinstance(task, WordQuestion) else typed),
            h(
                "span.nd-c-count",
                h("i", style=f"--share:{pupils / wrong[0].pupils:.2f}"),
                counted(pupils, "pupil"),
            ),
            h("div", is_told and markdown(verdict.message)),
        )
        for typed, verdict, pupils in wrong
    )
    return (
        h("div.nd-c-bar", bar, aria_hidden=True),
        h(
            "div.nd-c-totals",
            legend({state: (h("b", states[state]), f" {state}") for state in STATES}),
            is_told and h("div.nd-c-truth", "Answer: ", h("b", markdown(task.answer_text))),
        ),
        bool(wrong) and (h("h4", "Commonest wrong answers"), h("ul.nd-c-wrong", mistakes)),
    )


def _texts(asked: Asked, given: list[tuple[Pupil, str]], toggled: Collection[str], big: bool) -> Markup:
    keyed = [(text, f"{asked.key} {pupil.id}", pupil) for pupil, text in given]
    if big:
        # In the order of the alphabet, which says nothing of who wrote what.
        shown = sorted(text for text, key, _ in keyed if key not in toggled)
        return h("ul.nd-c-texts", (h("li", h("p", text)) for text in shown))
    texts = (
        h(
            "li",
            h("p", text),
            h(
                "footer",
                named(pupil),
                button("Show" if key in toggled else "Hide", "class_reveal", key, title="On the projector"),
            ),
            classes={"nd-c-away": key in toggled},
            key=pupil.id,
        )
        for text, key, pupil in keyed
    )
    return h("ul.nd-c-texts", texts)


def _prediction(
    item: Prediction, guesses: list[tuple[Pupil, Fraction | str]], pupils: int, is_revealed: bool, big: bool
) -> Content:
    told = f"{len(guesses)} of {pupils} have predicted."
    if item.choices:
        return _choice_plot(item.choices, guesses, item.truth if is_revealed else None, big), hint(told)
    numbers = [(pupil, Fraction(guess)) for pupil, guess in guesses]
    if numbers:
        told += f" The median is {item.words(median(guess for _, guess in numbers))}."
    return _dot_plot(item, numbers, is_revealed, big), hint(told)


def _dot(pupil: Pupil, guess: str, big: bool, style: str | None = None) -> Markup:
    return h("i.nd-c-dot", style=style, key=pupil.id, title=None if big else f"{pupil.label}: {guess}")


def _choice_plot(
    choices: Sequence[str], given: Sequence[tuple[Pupil, object]], truth: object, big: bool
) -> Markup:
    def column(choice: str) -> Markup:
        dots = [_dot(pupil, choice, big) for pupil, chosen in given if chosen == choice]
        flag = choice == truth and h("strong.nd-c-flag", "The truth")
        return h(
            "div.nd-c-choice",
            h("div.nd-c-dots", dots),
            h("div.nd-c-label", h("b", len(dots)), h("div", markdown(choice)), flag),
            classes={"nd-c-true": choice == truth},
        )

    return h("div.nd-c-choices", map(column, choices))


def axis(values: Sequence[Fraction]) -> list[Fraction]:
    """Round ticks, at most seven, that reach from zero to every value."""
    low, high = min(Fraction(0), *values), max(Fraction(0), *values)
    high = high if high > low else Fraction(1)
    steps = (times * Fraction(10) ** power for power in count(-3) for times in (1, 2, 5))
    step = next(step for step in steps if 5 * step >= high - low)
    return [n * step for n in range(floor(low / step), ceil(high / step) + 1)]


def _dot_plot(
    item: Prediction, guesses: list[tuple[Pupil, Fraction]], is_revealed: bool, big: bool
) -> Markup:
    # Until it is revealed, not even the axis depends on the truth.
    truth = Fraction(item.truth)
    ticks = axis([guess for _, guess in guesses] + [truth] * is_revealed or [item.most or Fraction(10)])

    def place(value: Fraction) -> float:
        return float((value - ticks[0]) / (ticks[-1] - ticks[0]))

    # Round guesses must stand where they belong: between ticks 20% apart, 5% needs a column of its own.
    is_in_twos = str((ticks[1] - ticks[0]) * 1000).startswith("2")
    columns = (len(ticks) - 1) * (20 if len(ticks) < 4 else 8 if is_in_twos else 10)
    stacks: Counter[int] = Counter()
    dots = []
    for pupil, guess in guesses:
        column = round(place(guess) * columns)
        dots.append(_dot(pupil, item.words(guess), big, f"--x:{column / columns:.4f};--y:{stacks[column]}"))
        stacks[column] += 1
    line = is_revealed and h(
        "div.nd-c-truth-line",
        h("strong.nd-c-flag", f"The truth: {item.truth_text}"),
        style=f"--x:{place(truth):.4f}",
    )
    listed = "; ".join(map(item.words, sorted(guess for _, guess in guesses)))
    labels = (h("span", item.words(tick), style=f"--x:{place(tick):.4f}") for tick in ticks)
    return h(
        "div.nd-c-plot",
        h("div.nd-c-field", line, h("div", dots, role="img", aria_label=f"A dot for each guess: {listed}")),
        h("div.nd-c-axis", labels, aria_hidden=True),
        style=f"--tallest:{max(stacks.values(), default=1)};--columns:{columns}",
    )
