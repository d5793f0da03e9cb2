from datetime import date, timedelta
from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup

from numdino.exercises.path import RISE_AFTER
from numdino.exercises.skills import SKILLS
from numdino.pupils.classwork import Member
from numdino.pupils.pupil import Pupil
from numdino.widgets.base.markup import join
from numdino.widgets.base.view import HtmlView
from numdino.widgets.teacher.address import Address
from numdino.widgets.teacher.counting_report import CountingReport
from tests.children import confuses, knows_all, record_of, sure_to
from tests.pages import Tab
from tests.widgets.counting.test_count import answer, count, task_of

TODAY = date.today()
EARLIER = TODAY - timedelta(weeks=2)


class Page(HtmlView):
    address = Address("open")

    def __init__(self, members, big=False):
        self.members, self.big = members, big
        self.report = self.hold(CountingReport(self, urlencode))
        super().__init__()

    def render(self):
        return join(self.report.render(self.members, big=self.big))


@pytest.fixture(scope="module")
def members():
    sittings = {
        "Ada": [(confuses(6, 9), EARLIER, 120)],
        "<b>Ben": [(confuses(2, 3), EARLIER, 30), (sure_to(5), TODAY, 150)],
        "Cy": [(confuses(2, 3), TODAY, 60)],
        "Dee": [(knows_all, TODAY, 10)],
        "Eve": [],
    }
    pupils = (Pupil(f"p{n}", n, name, record_of(sittings[name])) for n, name in enumerate(sittings))
    return [Member(pupil, {}) for pupil in pupils]


def test_children_who_need_the_same_help_are_a_group_whose_link_asks_that_skill(members):
    tab = Tab(Page(members))
    first, second = tab.texts(".nd-small-groups section")
    assert first.startswith("Count to 10, in rows2 childrenAdaMixes up 6 and 9.<b>Ben")
    assert second.startswith("Count to 3, in rows1 childCyMixes up 2 and 3.")
    assert "Not counted yet: Eve" in tab.texts(".nd-t-hint")
    tab.act("counting_link", tab.select("[data-act=counting_link]")[0]["data-arg"])
    ada = count(tab.texts(".nd-t-url")[0], work=dict(members[0].record.entries))
    asked = [(task_of(ada).number, answer(ada, True))[0] for _ in range(6)]
    assert min(asked[:RISE_AFTER]) >= 6 and {6, 9} & set(asked)


def test_each_child_has_a_mark_for_each_skill_and_the_weeks_show_the_change(members):
    tab = Tab(Page(members))
    grid, weeks = tab.select(".nd-skill-table")
    marks = [[mark["aria-label"] for mark in row.select(".nd-standing")] for row in grid.select("tr")[1:5]]
    assert [row[0] for row in marks] == ["Secure", "Secure", "Needs help", "Secure"]
    assert marks[3][-1] == "Not asked enough yet"
    assert [heading.text for heading in weeks.select("th.nd-upright")] == ["2 weeks ago", "This week"]
    cells = [cell["aria-label"] for cell in weeks.select("tr")[1].select("[role=img]")]
    assert cells == ["Secure: 1. Needs help: 1.", "Secure: 3. Needs help: 1."]


def test_the_projector_names_nobody(members):
    html = Tab(Page(members, big=True)).last["html"]
    assert "This week" in html and not [member for member in members if member.label[-3:] in html]


def test_a_parents_page_holds_one_child_and_every_skill(members):
    tab = Tab(Page(members))
    tab.act("counting_print", "p1")
    (page,) = BeautifulSoup(tab.last["print"], "html.parser").select("article")
    assert page.h2.text == "Counting: <b>Ben" and "Ada" not in page.text
    assert len(page.select(".nd-skills li")) == len(SKILLS) and len(page.select(".nd-week-bars li")) == 2
    tab.act("counting_print")
    assert tab.last["print"].count("<article") == 4


def test_a_first_week_names_her_hard_numbers_and_prints_no_chart_of_one_bar():
    def misses_two(task, rng):
        return rng.choice([1, 3]) if task.answer == 2 and task.exercise == "how-many" else task.answer

    tab = Tab(Page([Member(Pupil("p", 0, "Flo", record_of([(misses_two, TODAY, 18)])), {})]))
    assert tab.texts(".nd-small-groups li") == ["FloOften misses 2."]
    tab.act("counting_print")
    assert "Often misses 2." in tab.last["print"] and "nd-week-bars" not in tab.last["print"]
    assert f"{TODAY.day} {TODAY:%B %Y}" in tab.last["print"]
