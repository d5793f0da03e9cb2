"""The pupils of a class: who is here, and who is secure with which numbers."""

from collections.abc import Mapping, Sequence

from numdino.exercises.progress import Progress
from numdino.exercises.questions import Prediction, WordQuestion
from numdino.exercises.writing import counted
from numdino.results import classwork
from numdino.results.classwork import LessonPage, Presence
from numdino.results.pupil import LONGEST_NAME, Pupil, name_words
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.teacher.controls import button, hint, row, table
from numdino.words.markdown import markdown

_NUMBERS = range(1, 11)


def face(pupil: Pupil) -> Markup:
    if pupil.number is None:
        return h("span.nd-c-face", pupil.label[:1].upper(), aria_hidden=True, key=pupil.id)
    name = name_words(pupil.number)
    return h("span.nd-c-face", pic(name.animal), pic(name.thing), key=pupil.id)


def named(pupil: Pupil) -> Markup:
    return h("span.nd-c-named", face(pupil), h("span", pupil.label))


def _hers(pupil: Pupil, lessons: Sequence[LessonPage]) -> list[LessonPage]:
    """The lessons on which she has worked, the latest first."""
    by_key = {asked.key: lesson for lesson in lessons for asked in lesson.asked}
    return list({one.name: one for key in reversed(pupil.entries) if (one := by_key.get(key))}.values())


def pupil_card(
    pupil: Pupil, where: str, stuck: str, lessons: Sequence[LessonPage], *, is_away: bool, is_picked: bool
) -> Markup:
    attempts = [[classwork.attempt(pupil, asked) for asked in one.questions] for one in _hers(pupil, lessons)]
    right = sum(one.is_right for lesson in attempts for one in lesson)
    steps = [h(f"i.{state_class(one.state)}") for lesson in attempts[:1] for one in lesson]
    games = len(classwork.games(pupil))
    secure = max((len(progress.secure) for progress in classwork.counting(pupil).values()), default=0)
    done = [
        counted(games, "game") * bool(games),
        f"{right} right" * bool(right),
        f"{secure} secure" * bool(secure),
    ]
    return h(
        "button.nd-pupil",
        face(pupil),
        h(
            "span",
            h("b", pupil.label),
            h("span.nd-c-where", stuck or where),
            h("span.nd-c-done", Markup(" · ").join(h("span", fact) for fact in done if fact)),
            steps and h("span.nd-c-steps-done", steps, aria_hidden=True),
        ),
        classes={"nd-c-stuck": bool(stuck), "nd-c-away": is_away},
        act="class_pupil",
        arg=pupil.id,
        key=pupil.id,
        aria_pressed=is_picked,
        title=where,
    )


def whereabouts(presence: Presence | None, titles: Mapping[str, str], latest: str) -> str:
    if presence is None or not presence.is_here:
        return "Away"
    return ": ".join(filter(None, [titles.get(presence.page, "Another page"), latest]))


def _her_answers(pupil: Pupil, lesson: LessonPage) -> Content:
    items = []
    for asked in lesson.asked:
        given: Content
        if isinstance(item := asked.item, Prediction):
            guess = classwork.guess(pupil, asked)
            state = "not reached" if guess is None else "written"
            given = guess is not None and markdown(item.words(guess))
        else:
            work, is_right, state = classwork.attempt(pupil, asked)
            # A choice is the author's Markdown. Anything else is the pupil's own text.
            choices = item.choices if isinstance(item, WordQuestion) else ()
            tries = dict.fromkeys(filter(None, (*work.tries, work.typed)))
            stands = work.typed if is_right or not classwork.is_marked(asked) else None
            given = [
                h(
                    "div",
                    markdown(typed) if typed in choices else typed,
                    classes={"nd-c-missed": typed != stands},
                )
                for typed in tries
            ]
        items.append(
            h("li", mark(state, state), h("div", h("small", asked.heading), h("div.nd-c-tries", given)))
        )
    return h("h4", lesson.title), h("ul.nd-c-hers", items)


def pupil_panel(pupil: Pupil, lessons: Sequence[LessonPage], *, is_removing: bool) -> Markup:
    name = h("input.nd-field", name="name", value=pupil.name, maxlength=LONGEST_NAME, autocomplete="off")
    pairs = ", ".join(game["pairs"][:3] for game in classwork.games(pupil))
    renaming = h(
        "form.nd-t-spread",
        h("label.nd-t-field", h("span", "A name for your eyes only"), name),
        h("button.nd-button", "Rename"),
        act="class_rename",
    )
    removing: Content = (
        button(
            f"Yes, remove {pupil.label} and this work", "class_remove", pupil.id, key="yes", data_focus=True
        )
        if is_removing
        else button("Remove from the class", "class_ask", "remove", key="ask")
    )
    return h(
        "div.nd-t-card.nd-c-panel",
        h("h3", named(pupil)),
        (_her_answers(pupil, lesson) for lesson in _hers(pupil, lessons)),
        pairs and h("p", h("b", "Pairs found in each game: "), pairs),
        h(
            "div.nd-t-spread",
            renaming,
            row(removing, button("Done", "class_pupil", pupil.id, data_escape=True)),
        ),
        key=pupil.id,
    )


def secure_numbers(pupils: Sequence[Pupil]) -> Content:
    children = [
        (pupil, animal if len(records) > 1 else "", progress)
        for pupil in pupils
        for records in [classwork.counting(pupil)]
        for animal, progress in records.items()
    ]
    if not children:
        return None
    head = h(
        "tr", h("th", "Pupil", scope="col"), (h("th", n, scope="col") for n in _NUMBERS), h("th", "Level")
    )
    rows = (
        h(
            "tr",
            h("th", named(pupil), animal and h("small", f"as the {animal}"), scope="row"),
            (h("td", _standing(progress, number)) for number in _NUMBERS),
            h("td", progress.level),
            key=f"{pupil.id} {animal}",
        )
        for pupil, animal, progress in children
    )
    totals = (h("td", sum(n in progress.secure for *_, progress in children)) for n in _NUMBERS)
    foot = h("tr.nd-c-total", h("th", "Secure", scope="row"), totals, h("td"))
    return h(
        "div.nd-t-stack.nd-c-grid",
        h("h2", "Who is secure with which numbers"),
        legend(
            {
                "right": "Secure: right three times in a row",
                "helped": "Practising",
                "tried": "Missed last time",
            }
        ),
        table("Secure numbers", (head, rows, foot)),
        hint("This includes what a child did in Count on that device before today."),
    )


def _standing(progress: Progress, number: int) -> Markup:
    if number in progress.secure:
        return mark("right", "secure")
    if not (tries := progress.recent.get(number)):
        return mark("not reached", "not asked yet")
    return mark("helped", "practising") if tries[-1] else mark("tried", "missed last time")


def state_class(state: str) -> str:
    return f"nd-c-{state.replace(' ', '-')}"


def mark(state: str, label: str) -> Markup:
    """Each state has a sign as well as a colour."""
    return h(f"span.nd-c-mark.{state_class(state)}", role="img", aria_label=label, title=label)


def legend(labels: Mapping[str, Content]) -> Markup:
    return h(
        "p.nd-c-legend",
        (
            h("span", h(f"i.nd-c-mark.{state_class(state)}", aria_hidden=True), label)
            for state, label in labels.items()
        ),
    )
