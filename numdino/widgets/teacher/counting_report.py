"""The class's counting: what to do next, each child's skills, and how they changed over the weeks."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from numdino.exercises.progress import Progress
from numdino.exercises.skills import SKILLS, Skill, Standing
from numdino.language import _, ngettext
from numdino.pupils.classwork import Member
from numdino.pupils.counting_log import progress_of, weeks_of
from numdino.pupils.pupil import picture_name
from numdino.widgets.base.link import index_of
from numdino.widgets.base.markup import Content, Markup, h, join
from numdino.widgets.base.view import ViewPart
from numdino.widgets.counting import report
from numdino.widgets.counting.skill_words import advice, skill_name
from numdino.widgets.teacher.controls import button, hint, new_tab, row
from numdino.widgets.teacher.link_tab import qr_code, unreachable
from numdino.widgets.teacher.page import TeacherPage
from numdino.widgets.teacher.pupil_views import named


class _Child(NamedTuple):
    pupil: Member
    progress: Progress


class CountingReport(ViewPart):
    """`link` gives the address at which the class opens `count` with some link parameters."""

    stylesheets = ("path", "child_report", "counting_report")
    scripts = ("print_part",)

    def __init__(self, page: TeacherPage, link: Callable[[Mapping[str, str]], str]) -> None:
        self._page, self._link = page, link
        self._children: list[_Child] = []
        self._picked = ""
        self._linked: Skill | None = None

    def act_counting_child(self, pupil_id: object) -> None:
        self._picked = "" if pupil_id == self._picked else str(pupil_id)

    def act_counting_link(self, arg: object) -> None:
        if (index := index_of(arg, len(SKILLS))) is not None:
            self._linked = None if self._linked == SKILLS[index] else SKILLS[index]

    def act_counting_print(self, pupil_id: object) -> None:
        """One child's page for her parents, or with no id everyone's."""
        pages = join(
            report.parent_page(pupil.plain_label, picture_name(pupil.picture).animal, pupil.record)
            for pupil, _progress in self._children
            if pupil_id in (None, pupil.id)
        )
        self._page.tell_browser(print=str(pages))

    def render(self, pupils: Sequence[Member], *, big: bool = False) -> Content:
        """Nothing until someone has counted. `big` is for the projector, and names nobody."""
        everyone = [_Child(pupil, progress_of(pupil.record)) for pupil in pupils]
        self._children = [child for child in everyone if child.progress.answered]
        if not self._children:
            return None
        skills = report.skills_begun([child.progress for child in self._children])
        weeks = h("h2", _("The class, week by week")), self._weeks(skills)
        if big:
            return h("div.nd-counting-report", weeks)
        absent = [child.pupil.label for child in everyone if not child.progress.answered]
        return h(
            "div.nd-counting-report",
            h("h2", _("What to do next")),
            self._groups(),
            h(
                "div.nd-t-spread",
                h("h2", _("Each child's skills")),
                button(_("Print a page for every parent"), "counting_print"),
            ),
            report.legend(),
            self._grid(skills),
            absent and hint(_("Not counted yet: {names}", names=", ".join(absent))),
            [self._child(child) for child in self._children if child.pupil.id == self._picked]
            or hint(_("Press a name for that child's weeks, and her page for a parent.")),
            weeks,
        )

    def _groups(self) -> Content:
        """A child is in one group: that of the first skill on her path with which she needs help."""
        groups: dict[Skill, list[_Child]] = {}
        for child in self._children:
            if (skill := child.progress.next_skill) and child.progress.standing(skill) == "needs help":
                groups.setdefault(skill, []).append(child)
        if not groups:
            return h("p", _("No skill needs a small group just now. Let them go on along their paths."))
        largest_first = sorted(groups, key=lambda skill: (-len(groups[skill]), SKILLS.index(skill)))
        return h("div.nd-small-groups", (self._group(skill, groups[skill]) for skill in largest_first))

    def _group(self, skill: Skill, children: list[_Child]) -> Markup:
        address = self._link({"exercise": skill.exercise, "level": str(skill.level)})
        is_open, place = skill == self._linked, self._page.address
        members = (
            h("li", named(pupil), h("small", " ".join(report.hard_numbers(progress, skill)[:2])))
            for pupil, progress in children
        )
        return h(
            "section.nd-t-card",
            h("h3", skill_name(skill), h("small", ngettext("{n} child", "{n} children", len(children)))),
            h("ul", members),
            h("p", advice(skill)),
            row(
                button(_("Link for this group"), "counting_link", SKILLS.index(skill), aria_expanded=is_open),
                is_open and new_tab(_("Try it"), address),
            ),
            is_open
            and (qr_code(address) if place.reaches_pupils else unreachable(place), h("p.nd-t-url", address)),
            key=SKILLS.index(skill),
        )

    def _grid(self, skills: Sequence[Skill]) -> Markup:
        def cell(skill: Skill, *content: Content, tag: str = "td", **attributes: object) -> Markup:
            return h(tag, content, classes={"nd-new-level": skill.exercise == "how-many"}, **attributes)

        def total(standing: Standing, label: str) -> Markup:
            counts = (
                sum(one.progress.standing(skill) == standing for one in self._children) for skill in skills
            )
            return h("tr.nd-totals", h("th", label, scope="row"), h("td"), map(cell, skills, counts))

        names = (
            cell(skill, h("span", skill_name(skill)), tag="th.nd-upright", scope="col") for skill in skills
        )
        head = h(
            "tr",
            h("th", _("Child"), scope="col"),
            h("th.nd-upright", h("span", _("Level")), scope="col"),
            names,
        )
        rows = (
            h(
                "tr",
                h(
                    "th",
                    h(
                        "button",
                        named(pupil),
                        act="counting_child",
                        arg=pupil.id,
                        aria_pressed=pupil.id == self._picked,
                        # A new button gives up the focus, so that her report takes it and comes into view.
                        key=pupil.id == self._picked,
                    ),
                    scope="row",
                ),
                h("td", progress.level),
                (cell(skill, report.mark(progress.standing(skill))) for skill in skills),
                key=pupil.id,
            )
            for pupil, progress in self._children
        )
        totals = total("secure", _("Secure")), total("needs help", _("Needs help"))
        return _table(_("Each child's skills"), head, rows, totals)

    def _child(self, child: _Child) -> Markup:
        pupil = child.pupil
        return h(
            "section.nd-t-card",
            h("h3", named(pupil)),
            row(
                button(_("Print the page for a parent"), "counting_print", pupil.id, primary=True),
                button(_("Close"), "counting_child", pupil.id, data_escape=True),
            ),
            report.child_report(pupil.record),
            key=pupil.id,
            tabindex=-1,
            data_focus=True,
            data_scroll=True,
        )

    def _weeks(self, skills: Sequence[Skill]) -> Content:
        histories = [weeks_of(child.pupil.record, date.today()) for child in self._children]
        mondays = report.mondays_of(histories)
        by_then = [[week for weeks in histories if (week := report.week_by(weeks, day))] for day in mondays]

        def share(standings: Counter[Standing]) -> Markup:
            secure, hard, size = standings["secure"], standings["needs help"], len(histories)
            label = _("Secure: {secure}. Needs help: {hard}.", secure=secure, hard=hard)
            figures = h("span", h("b", secure or None), h("i", f"{hard}!" if hard else None))
            bar = h("span.nd-share", style=f"--nd-secure:{secure / size:.0%};--nd-hard:{hard / size:.0%}")
            return h("td", h("span.nd-week-cell", figures, bar, role="img", aria_label=label, title=label))

        rows = (
            h(
                "tr",
                h("th", skill_name(skill), scope="row"),
                (share(Counter(week.standings[skill] for week in weeks)) for weeks in by_then),
            )
            for skill in skills
        )
        head = h("tr", h("th", _("Skill"), scope="col"), report.week_headings(mondays))
        return (
            hint(
                _(
                    "Green: the children who were secure by the end of that week. Orange, with “!”: those "
                    "who needed help."
                )
            ),
            _table(_("The class, week by week"), head, rows),
        )


def _table(label: str, *rows: Content) -> Markup:
    return h("div.nd-skill-table", h("table", rows), role="region", aria_label=label, tabindex=0, key=label)
