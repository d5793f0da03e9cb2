"""One child's report: for the grown-ups' panel, for her teacher, and on paper for a parent."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from numdino.exercises.counting import LEVELS
from numdino.exercises.progress import Progress
from numdino.exercises.skills import SKILLS, Skill, Standing
from numdino.language import _, ngettext, pgettext
from numdino.pupils.counting_log import Week, days_counted, monday_of, progress_of, weeks_of
from numdino.pupils.record import Record
from numdino.results.days import day_name
from numdino.widgets.base.markup import Content, Markup, h, pic
from numdino.widgets.counting.path_picture import path_picture
from numdino.widgets.counting.skill_words import STANDINGS, advice, skill_name

MOST_WEEKS = 14
_SIGNS: dict[Standing, str] = {"secure": "✓", "needs help": "!", "not asked enough": "·"}


def mark(standing: Standing) -> Markup:
    """Each standing has a sign as well as a colour."""
    label = _(STANDINGS[standing])
    return h(
        "span.nd-standing",
        _SIGNS[standing],
        data_standing=standing,
        role="img",
        aria_label=label,
        title=label,
    )


def legend() -> Markup:
    keys = (h("span", h("span", mark(one), aria_hidden=True), _(label)) for one, label in STANDINGS.items())
    return h("p.nd-standings", keys)


def skills_begun(children: Sequence[Progress]) -> list[Skill]:
    """Those up to the furthest level reached, and any beyond it that a link has asked."""
    return [s for s in SKILLS if any(s.level <= one.level or one.skills[s].answered for one in children)]


def listed(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def confusions(progress: Progress) -> list[str]:
    pairs = {(number, other) for number, other, _times in progress.confusions}
    return [
        _("Mixes up {one} and {other}.", one=number, other=other)
        if (other, number) in pairs
        else _("Takes {number} for {other}.", number=number, other=other)
        for number, other in sorted(pairs)
        if number < other or (other, number) not in pairs
    ]


def hard_numbers(progress: Progress, skill: Skill) -> list[str]:
    """Sentences on the numbers that she mixes up, or else on those that she misses in this skill."""
    missed = progress.skills[skill].missed_numbers
    return confusions(progress) or [_("Often misses {numbers}.", numbers=listed(missed))] * bool(missed)


def next_step(progress: Progress) -> Markup:
    if (skill := progress.next_skill) is None:
        lines = [h("p", _("Every skill on the path is secure. Count goes on bringing them back."))]
    else:
        needs_help = progress.standing(skill) == "needs help"
        title = (
            _("Needs help with: {skill}", skill=skill_name(skill))
            if needs_help
            else _("Next: {skill}", skill=skill_name(skill))
        )
        lines = [h("p", h("b", title))]
        facts = hard_numbers(progress, skill)
        lines += [h("p", " ".join(facts))] * bool(facts) + [h("p", advice(skill))]
    return h("div.nd-next-step", lines)


def _where(progress: Progress) -> str:
    top = LEVELS[progress.level].top
    return _("Level {level} of {levels}: numbers to {top}", level=progress.level, levels=len(LEVELS), top=top)


def _skill_list(progress: Progress, skills: Iterable[Skill]) -> Markup:
    return h("ul.nd-skills", (h("li", mark(progress.standing(skill)), skill_name(skill)) for skill in skills))


# Over the weeks


def mondays_of(histories: Iterable[Sequence[Week]]) -> list[date]:
    """The latest weeks in which anyone counted, so that a holiday takes no room."""
    return sorted({week.monday for weeks in histories for week in weeks})[-MOST_WEEKS:]


def week_by(weeks: Sequence[Week], monday: date) -> Week | None:
    """How things stood for her at the end of that week, also if she was away in it."""
    return next((week for week in reversed(weeks) if week.monday <= monday), None)


def week_name(monday: date) -> str:
    weeks_ago = (monday_of(date.today()) - monday) // timedelta(weeks=1)
    return ngettext("{n} week ago", "{n} weeks ago", weeks_ago) if weeks_ago else _("This week")


def week_headings(mondays: Iterable[date]) -> Content:
    return [
        h("th.nd-upright", h("span", week_name(day)), scope="col", title=day_name(str(day)))
        for day in mondays
    ]


def her_weeks(record: Record) -> Markup:
    """A row for each skill, and a column for each week in which she counted."""
    weeks = weeks_of(record, date.today())[-MOST_WEEKS:]
    rows = (
        h(
            "tr",
            h("th", skill_name(skill), scope="row"),
            (h("td", mark(week.standings[skill])) for week in weeks),
        )
        for skill in skills_begun([progress_of(record)])
    )
    answers = h(
        "tr.nd-totals",
        h("th", pgettext("that pupils gave", "Answers"), scope="row"),
        (h("td", week.answers) for week in weeks),
    )
    head = h("tr", h("th", _("Skill"), scope="col"), week_headings(week.monday for week in weeks))
    return h(
        "div.nd-skill-table",
        h("table", head, rows, answers),
        role="region",
        aria_label=_("Week by week"),
        tabindex=0,
    )


def child_report(record: Record) -> Content:
    progress = progress_of(record)
    if not progress.answered:
        return h("p", _("This child has not counted yet."))
    return h(
        "div.nd-summary", h("p", h("b", _where(progress))), next_step(progress), legend(), her_weeks(record)
    )


def parent_page(name: str, animal: str, record: Record) -> Markup:
    """It fits one sheet of A4 or Letter."""
    progress, weeks = progress_of(record), weeks_of(record, date.today())[-MOST_WEEKS:]
    secure = [list(week.standings.values()).count("secure") for week in weeks]
    bars = (
        h(
            "li",
            h("b", count),
            h("i", style=f"--nd-share:{count / max(1, *secure):.2f}"),
            h("span", week_name(week.monday)),
        )
        for week, count in zip(weeks, secure, strict=True)
    )
    days = len(days_counted(record))
    effort = [
        _where(progress),
        ngettext("{n} answer", "{n} answers", progress.answered),
        ngettext("{n} day of practice", "{n} days of practice", days) * bool(days),
    ]
    return h(
        "article.nd-parent-page",
        h(
            "header",
            pic(animal),
            h("div", h("h2", _("Counting: {name}", name=name)), h("p", " · ".join(filter(None, effort)))),
            h("p", day_name(str(date.today()))),
        ),
        path_picture(progress, animal),
        h("h3", _("Something to try at home")),
        next_step(progress),
        h("h3", _("The skills on the path to twenty")),
        legend(),
        _skill_list(progress, SKILLS),
        len(weeks) > 1 and (h("h3", _("Secure skills, week by week")), h("ol.nd-week-bars", bars)),
        h(
            "footer",
            _(
                "From first answers in Number Dinosaur. A skill is secure once your child has "
                "shown it with each of its numbers. Children go at their own pace, and this is not a test."
            ),
        ),
    )
