import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from tests.app.helpers import request, write_notebook
from tests.pages import wcag_violations
from tests.serving import PLAYABLE, App, numdino_with

PROSE = r"""
# Halves

Half is $\frac{1}{2}$. Now [play](play.ipynb).

It costs \$2 and the prize is \$10.

$$1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + 9 + 10 + 11 + 12 + 13 + 14 + 15 = 120$$

| Outcome | Chance |
|---|--:|
| Pair | 1/30 |
"""
OUTPUTS = """
import sys
from IPython.display import HTML, SVG, Image, Markdown
from matplotlib.figure import Figure

print("printed <b>")
print("grumble", file=sys.stderr)
Figure(figsize=(12, 12)).savefig(".wide.png")
display(Markdown("**computed** $x^2$"), HTML("<i>marked up</i>"), Image(".wide.png", alt="wide"))
SVG('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>')
"""
BUTTON = "import ipywidgets; ipywidgets.Button(description='Hello')"
LAB_ONLY = {"metadata": {"tags": ["lab-only"]}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    hidden = [new_markdown_cell("for coders", **LAB_ONLY), new_code_cell("n = 41; 'raw'", **LAB_ONLY)]
    cells = [new_markdown_cell(PROSE), OUTPUTS, *hidden, "print(n + 1)", BUTTON]
    write_notebook(folder, "article", *cells, title="Halves & <wholes>")
    write_notebook(folder, "broken", new_markdown_cell("So far so good"), "mistake_of_hers")
    write_notebook(folder, "crash", "import os; os._exit(1)", BUTTON)
    write_notebook(folder, "screen", BUTTON, numdino={"layout": "screen"})
    (folder / "damaged.ipynb").write_text("{ not a notebook")
    with App("--notebooks", folder) as server:
        yield server


def test_an_article_shows_its_outputs_in_one_column_that_scrolls(visit, server):
    page = visit("article", server=server, size=(360, 640))
    expect(page.locator(".page-loading")).to_have_count(0)
    main = page.get_by_role("main")
    expect(main.locator("mjx-container")).to_have_count(3)
    expect(main.locator("strong")).to_have_text("computed")
    expect(main.locator("img")).to_have_count(2)
    expect(main.get_by_alt_text("wide")).to_be_visible()
    expect(main.get_by_role("button", name="Hello")).to_be_visible()
    text = main.inner_text()
    assert all(shown in text for shown in ("printed <b>", "marked up", "42", "$2 and the prize is $10."))
    assert not any(hidden in text for hidden in ("grumble", "import", "for coders", "raw", "¶"))
    assert page.title() == "Halves & <wholes>"
    page.wait_for_function("[...document.fonts].some(f => f.family.includes('MJX') && f.status == 'loaded')")
    for width, height in ((360, 640), (768, 1024), (1366, 768)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function("width => document.documentElement.scrollWidth === width", arg=width)
        page.evaluate("scrollTo({ top: 0, behavior: 'instant' })")
        page.mouse.move(5, 300)
        page.mouse.wheel(0, 200)
        page.wait_for_function("scrollY > 0")


def test_links_keep_the_language(visit, server):
    page = visit("article", "lang=de", server=server)
    page.get_by_role("link", name="play").click()
    expect(page).to_have_url(server.address("play", "lang=de"))


@pytest.mark.parametrize(
    ("name", "ready"), [("play", PLAYABLE), ("practice", ".nd-ready .nd-question input")]
)
def test_the_game_page_fetches_no_typesetter_nor_does_practice(visit, name, ready):
    page = visit(name, "players=1")
    page.wait_for_selector(ready)
    expect(page.locator(".page-loading")).to_have_count(0)
    assert page.evaluate("window.MathJax.version") is None


@pytest.mark.parametrize("name", ["broken", "crash"])
def test_a_lesson_that_fails_says_so_without_a_traceback(visit, server, name):
    page = visit.url(server.address(name))
    expect(page.get_by_role("alert")).to_contain_text("The dinosaur tripped")
    page.get_by_role("button", name="Try again").click(trial=True)
    assert "mistake_of_hers" not in page.content()
    if name == "broken":
        assert "NameError: name 'mistake_of_hers'" in server.output


def test_a_page_whose_scripts_do_not_come_offers_another_try(visit, server):
    page = visit("screen", server=server)
    page.route("**/voila.js", lambda route: route.abort(), times=1)
    page.reload()
    page.get_by_role("button", name="Try again").click()
    page.get_by_role("button", name="Hello").click()


def test_formulas_are_set_although_their_script_was_lost_on_the_way(visit, server):
    page, lost = visit("missing", server=server), []
    page.route("**/*.voila.js", lambda route: (lost.append(route), route.abort()), times=2)
    page.goto(server.address("article"))
    expect(page.locator("mjx-container")).to_have_count(3)
    assert len(lost) == 2


def test_a_damaged_notebook_is_named_in_the_terminal(server):
    status, text, _ = request(server, "/voila/render/damaged.ipynb")
    assert status == 500 and "The dinosaur tripped" in text
    assert "damaged.ipynb: it cannot be read as a notebook" in server.output


def test_the_template_meets_wcag(visit, server, start_app):
    article = visit("article", server=server)
    expect(article.locator("mjx-container")).to_have_count(3)
    full = start_app(numdino=numdino_with({"kernel_pool.CAP": 0, "kernel_pool.QUIET_BEFORE_WARMING": 600}))
    for page in (article, visit("missing", server=server), visit("play", server=full)):
        # An SVG that a notebook puts out has no way to carry a name.
        assert wcag_violations(page, context={"exclude": [".jp-RenderedSVG"]}) == []
