"""The example in the manual, from publishing to the teacher's key."""

import io
import shutil

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from numdino.app.cli import main
from tests.browser.test_teacher import download, open_part
from tests.manual import EXAMPLE
from tests.pages import ready, wcag_violations
from tests.student import answer, work_through


@pytest.mark.slow
def test_the_example_is_published_worked_through_and_in_the_teachers_answers(tmp_path, start_app, visit):
    main(["copy", str(tmp_path)])
    server = start_app("--notebooks", tmp_path)
    shutil.copy(EXAMPLE, tmp_path)
    (tmp_path / "fair.ipynb").unlink()

    page = ready(visit("start", server=server))
    expect(page.get_by_role("link", name="Is it fair?")).to_have_count(0)
    page.get_by_role("link", name="More dinosaurs").click()

    def before(item, box):
        if item.name == "ways":
            expect(page.locator("img.nd-chart")).to_have_count(0)
            expect(answer(box, "121").locator(".nd-wrong")).to_contain_text("the same tile twice")

    work_through(ready(page), EXAMPLE.stem, lessons=tmp_path, before=before)
    expect(page.locator(".nd-solution math")).to_have_text("11×10=110")
    chart = page.get_by_alt_text("The chance of a pair falls")
    drawn = chart.get_attribute("src")
    page.get_by_role("slider", name="pairs").press("ArrowRight")
    expect(chart).not_to_have_attribute("src", drawn)
    expect(page.locator(".nd-recap")).to_contain_text("You have solved 2 of 2")
    expect(page.locator(".nd-recap .nd-truth")).to_contain_text("3/55")
    assert wcag_violations(page) == []

    teacher = ready(visit("teacher", server=server))
    open_part(teacher, "answers")
    expect(teacher.get_by_role("button", name="Is it fair?")).to_have_count(0)
    teacher.get_by_role("button", name="More dinosaurs").click()
    expect(teacher.locator(".nd-t-answer")).to_contain_text(["3/55", "110", "The first"])
    _, key = download(teacher, teacher.get_by_role("button", name="Print these answers"))
    assert "Answer: 110" in PdfReader(io.BytesIO(key)).pages[0].extract_text()
