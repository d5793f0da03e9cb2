import io
import re

from playwright.sync_api import expect
from pypdf import PdfReader

from numdino.language import _, in_language
from numdino.words.markdown import plain
from tests.browser.test_teacher import download, open_part
from tests.pages import ready, scrolls_sideways, wcag_violations
from tests.student import asked_in, work_through

ENGLISH = re.compile(r"\b(the|and|your|with|this|you)\b", re.I)


def test_a_german_device_from_a_course_page_to_the_teachers_key(visit):
    page = ready(visit("first-turn", size=(360, 640), locale="de-DE", reduced_motion="reduce"))
    expect(page.locator("html")).to_have_attribute("lang", "de")
    with in_language("de"):
        asked, print_key = asked_in("first-turn"), _("Print these answers")
        work_through(page, "first-turn")
    expect(page.locator(".nd-view:not(.nd-ready)")).to_have_count(0)
    solved = page.locator(".nd-solved").count()
    assert solved and not ENGLISH.search(page.locator("body").inner_text())
    assert not scrolls_sideways(page) and wcag_violations(page) == []

    teacher = ready(visit("teacher", context=page.context))
    for part in ("link", "plans", "print", "results", "answers"):
        open_part(teacher, part)
        assert not ENGLISH.search(teacher.locator("main").inner_text()), part
    prompt = plain(asked[0].item.prompt)
    expect(teacher.locator("main")).to_contain_text(prompt)
    key = download(teacher, teacher.get_by_role("button", name=print_key))[1]
    assert prompt in " ".join(PdfReader(io.BytesIO(key)).pages[0].extract_text().split())
    teacher.close()

    # She switches and keeps her work. Neither Back nor a link without a language undoes her choice.
    page.goto(page.url.replace("first-turn.ipynb", "start.ipynb").partition("?")[0] + "?lang=de")
    ready(page).get_by_role("link", name="Der erste Zug").click()
    page.get_by_label("Sprache").select_option("en")
    expect(page.get_by_role("heading", name="The first turn")).to_be_visible()
    expect(page.locator(".nd-solved")).to_have_count(solved)
    page.go_back(wait_until="commit")
    page.get_by_role("link", name="Play, count, see the odds").wait_for()
    page.goto(page.url.replace("start.ipynb", "practice.ipynb").partition("?")[0], wait_until="commit")
    expect(page.get_by_role("heading", name="Practice")).to_be_visible()
