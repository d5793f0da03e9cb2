"""The pupils of a class: who is here, and who is secure with which numbers."""

from collections.abc import Mapping, Sequence

from numdino.exercises.progress import Progress
from numdino.exercises.questions import Asked
from numdino.exercises.writing import counted
from numdino.results import classwork
from numdino.results.classwork import Presence
from numdino.results.pupil import LONGEST_NAME, Pupil, name_words
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.teacher.controls import button, hint, row, table

_NUMBERS = range(1, 11)


def face(pupil: Pupil) -> Markup:
    if pupil.number is None:
        return h("span.nd-c-face", pupil.label[:1].upper(), aria_hidden=True, key=pupil.id)
    name = name_words(pupil.number)
    return h("span.nd-c-face", pic(name.animal), pic(name.thing), key=pupil.id)


def named(pupil: Pupil) -> Markup:
    return h("span.nd-c-named", face(pupil), h("span", pupil.label))


def pupil_card(
    pupil: Pupil, where: str, stuck: str, questions: Mapping[str, Asked], *, is_away: bool, is_picked: bool
) -> Markup:
    right = sum(
        classwork.attempt(pupil, questions[key]).is_right for key in pupil.entries if key in questions
    )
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
            h("span.nd-c-done", " · ".join(filter(None, done))),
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


def pupil_panel(pupil: Pupil, *, is_removing: bool) -> Markup:
    name = h("input.nd-field", name="name", value=pupil.name, maxlength=LONGEST_NAME, autocomplete="off")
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
        h(
            "form.nd-t-spread",
            h("label.nd-t-field", h("span", "A name for your eyes only"), name),
            h("button.nd-button", "Rename"),
            act="class_rename",
        ),
        row(removing, button("Done", "class_pupil", pupil.id, data_escape=True)),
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


def mark(state: str, label: str) -> Markup:
    """Each state has a sign as well as a colour."""
    return h(f"span.nd-c-mark.nd-c-{state.replace(' ', '-')}", role="img", aria_label=label, title=label)


def legend(labels: Mapping[str, Content]) -> Markup:
    return h(
        "p.nd-c-legend",
        (
            h("span", h(f"i.nd-c-mark.nd-c-{state.replace(' ', '-')}", aria_hidden=True), label)
            for state, label in labels.items()
        ),
    )
