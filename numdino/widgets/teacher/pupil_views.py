"""One pupil of a class: her face, her card on the page, and her answers."""

from collections.abc import Mapping, Sequence

from numdino.exercises.questions import Asked
from numdino.exercises.work import Work
from numdino.language import N_, _, ngettext
from numdino.pupils.classwork import LessonPage, Member
from numdino.pupils.pupil import picture_name
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.words.markdown import markdown

STATE_WORDS = {
    "right": N_("right"),
    "helped": N_("with help"),
    "tried": N_("wrong"),
    "written": N_("answered"),
    "not reached": N_("no answer"),
}
_MOST_GAMES = 40


def face(member: Member) -> Markup:
    name = picture_name(member.picture)
    return h("span.nd-c-face", pic(name.animal), pic(name.thing), key=member.id)


def named(member: Member) -> Markup:
    return h("span.nd-c-named", face(member), h("bdi", member.label))


def _hers(member: Member, lessons: Sequence[LessonPage]) -> list[LessonPage]:
    """The lessons on which she has worked, her latest first."""
    keys = [{lesson.key(asked) for asked in lesson.asked} for lesson in lessons]
    begun = [
        (lesson, its) for lesson, its in zip(lessons, keys, strict=True) if not its.isdisjoint(member.answers)
    ]
    return [lesson for lesson, _its in sorted(begun, key=lambda one: member.latest_answer not in one[1])]


def pupil_card(
    member: Member, where: str, stuck: str, lessons: Sequence[LessonPage], *, is_away: bool, is_picked: bool
) -> Markup:
    right = sum(work.best.is_right for work in member.works(lessons).values())
    steps = [
        h(f"i.{state_class(member.work(lesson, asked).state)}")
        for lesson in _hers(member, lessons)[:1]
        for asked in lesson.questions
    ]
    done = [
        ngettext("{n} game", "{n} games", member.game_count) * bool(member.game_count),
        ngettext("{n} right", "{n} right", right) * bool(right),
        _("level {level}", level=member.progress.level) * bool(member.progress.answered),
    ]
    return h(
        "button.nd-pupil",
        face(member),
        h(
            "span",
            h("b", member.label, dir="auto"),
            h("span.nd-c-where", stuck or where),
            h("span.nd-c-done", Markup(" · ").join(h("span", fact) for fact in done if fact)),
            steps and h("span.nd-c-steps-done", steps, aria_hidden=True),
        ),
        classes={"nd-c-stuck": bool(stuck), "nd-c-away": is_away and not stuck},
        act="class_pupil",
        arg=member.id,
        key=member.id,
        aria_pressed=is_picked,
        title=where,
    )


def _her_answer(asked: Asked, work: Work) -> Markup:
    best = work.best
    tries = (
        h("div", asked.item.show(one), classes={"nd-c-missed": one.verdict in ("wrong", "unclear")})
        for one in {one.typed: one for one in best.tries}.values()
    )
    # With numbers of her own, or after the question was edited, the teacher needs what she was asked.
    own = (asked.is_drawn or not asked.item.was_asked_in(best)) and best.prompt
    asked_her = own and h(
        "div.nd-c-own", markdown(best.prompt), markdown(_("Answer: {answer}", answer=best.expected))
    )
    return h(
        "li", work_mark(work), h("div", h("small", asked.heading), asked_her, h("div.nd-c-tries", tries))
    )


def pupil_panel(member: Member, lessons: Sequence[LessonPage], changes: Content) -> Markup:
    pairs = ", ".join(game.get("pairs", "?")[:3] for game in member.games[-_MOST_GAMES:])
    answers = (
        (
            h("h4", lesson.label),
            h("ul.nd-c-hers", (_her_answer(one, member.work(lesson, one)) for one in lesson.asked)),
        )
        for lesson in _hers(member, lessons)
    )
    return h(
        "div.nd-t-card.nd-c-panel",
        h("h3", named(member)),
        answers,
        pairs and h("p", h("b", _("Pairs found in the latest games:")), " ", pairs),
        changes,
        key=member.id,
    )


def state_class(state: str) -> str:
    return f"nd-c-{state.replace(' ', '-')}"


def work_mark(work: Work) -> Markup:
    """Each state has a sign as well as a colour."""
    state = work.state
    label = _("right, with help") if state == "helped" and work.best.is_right else _(STATE_WORDS[state])
    return h(f"span.nd-c-mark.{state_class(state)}", role="img", aria_label=label, title=label)


def legend(labels: Mapping[str, Content]) -> Markup:
    return h(
        "p.nd-c-legend",
        (
            h("span", h(f"i.nd-c-mark.{state_class(state)}", aria_hidden=True), label)
            for state, label in labels.items()
        ),
    )
