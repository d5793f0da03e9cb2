"""`numdino site --pyodide`, against a small distribution made here. Pyodide's real one is never asked."""

import hashlib
import json
from zipfile import ZipFile

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect

from numdino.app.cli import main
from numdino.app.site import distribution
from numdino.app.site.distribution import LOCK, Distribution
from tests.app.helpers import write_notebook
from tests.browser.test_wifi import SLOW_TO_ANSWER, is_never_called_asleep
from tests.publishing.helpers import NOTEBOOKS, FileServer, run
from tests.serving import NUMDINO, free_port
from tests.student import work_through

# Each package's module, code and dependencies.
PACKAGES = {
    "tally-marks": ("tally", "import abacus\ndef marks(n): return abacus.BEAD * n", ["Abacus"]),
    "abacus": ("abacus", "BEAD = 'o'", []),
    "spinner": ("spinner", "SIDES = 6", []),
    "unused": ("unused", "", []),
}
ON_A_CLICK = """
import ipywidgets
def count(button):
    import tally
    button.description = tally.marks(3)
button = ipywidgets.Button(description="Count")
button.on_click(count)
button
"""
HELPER = """
def later():
    from kit import words
    return words.DONE + open("data/later.csv").read()
"""
WITH_OWN_FILES = """
import helper, ipywidgets
button = ipywidgets.Button(description=open("data/week-%d.csv" % 1).read())
button.on_click(lambda _: setattr(button, "description", helper.later()))
button
"""
OWN_FILES = {
    "data/later.csv": "later",
    "data/week-1.csv": "first",
    "helper.py": HELPER,
    "kit/words.py": "DONE = 'read '",
}
A_VIEW_THAT_IMPORTS_LATER = """
import ipywidgets
class Chart(ipywidgets.HTML):
    imports_later = ("numpy",)
Chart()
"""


def make_distribution(folder):
    folder.mkdir()
    entries = {}
    for name, (module, code, depends) in PACKAGES.items():
        stem = f"{name.replace('-', '_')}-1.0"
        wheel = folder / f"{stem}-py3-none-any.whl"
        with ZipFile(wheel, "w") as archive:
            archive.writestr(f"{module}.py", code)
            archive.writestr(f"{stem}.dist-info/METADATA", f"Name: {name}\nVersion: 1.0\n")
        entries[name] = {"name": name.title(), "version": "1.0", "imports": [module], "depends": depends}
        entries[name] |= {"file_name": wheel.name, "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest()}
        entries[name] |= {"install_dir": "site", "package_type": "package"}
    (folder / LOCK).write_text(json.dumps({"info": {"abi_version": "2025_0"}, "packages": entries}))
    return folder


def without_charts(path):
    """This distribution has no matplotlib."""
    notebook = nbformat.read(path, 4)
    notebook.cells = [cell for cell in notebook.cells if not cell.source.startswith("lesson.chart(")]
    for cell in notebook.cells:
        cell.source = cell.source.replace(" charts,", "")
    return notebook


@pytest.fixture
def local(tmp_path):
    return make_distribution(tmp_path / "distribution")


@pytest.fixture(scope="module")
def site(tmp_path_factory, browser):
    # Asking for the browser puts all that use the site in one worker, so it is built once.
    home = tmp_path_factory.mktemp("site")
    folder = write_notebook(home / "mine", "later", new_markdown_cell("[A sheet](sheets/1.txt)"), ON_A_CLICK)
    write_notebook(folder, "computed", "print(__import__('spin' + 'ner').SIDES * 7)")
    write_notebook(folder, "chart", "import numdino\ndef draw(): return numdino.simulate.solo(1)")
    write_notebook(folder, "view", A_VIEW_THAT_IMPORTS_LATER)
    nbformat.write(without_charts(NOTEBOOKS["first-turn"]), folder / "first-turn.ipynb")
    write_notebook(folder, "own", WITH_OWN_FILES, numdino={"place": 0})
    write_notebook(folder, "slow", SLOW_TO_ANSWER)
    write_notebook(folder, "typo", "import helpr")
    write_notebook(folder, "wrong", "1", "open('no.csv')")
    for name in ("sheets", "data", "kit"):
        (folder / name).mkdir()
    for name, text in OWN_FILES.items():
        (folder / name).write_text(text)
    for name in ("sheets/1.txt", "sheets/2.txt", "marks.csv"):
        (folder / name).write_text(f"This is {name}")
    with FileServer(make_distribution(home / "distribution")) as mirror:
        report = run(*NUMDINO, "site", home / "www", "--notebooks", folder, "--all", "--pyodide", mirror.url)
    with FileServer(home / "www") as server:
        server.report = report
        yield server
        assert server.not_found == []


def wheels(paths):
    return {str(path).rpartition("/")[2].partition("-")[0] for path in paths if str(path).endswith(".whl")}


def loaded(site, page):
    """The packages that the site has sent since this was last asked."""
    page.wait_for_selector("[data-offline]", state="attached", timeout=180_000)
    paths, site.sent = [path for path, _ in site.sent], []
    return wheels(paths)


@pytest.mark.slow
def test_each_page_loads_the_packages_that_it_needs_and_no_others(site, visit):
    assert wheels(site.folder.rglob("*")) == {"tally_marks", "abacus", "spinner"}
    (wheel,) = site.folder.rglob("abacus-*.whl")
    assert ZipFile(wheel).namelist() == ["abacus-1.0.dist-info/METADATA", "abacus.pyc"]
    page = visit.url(f"{site.url}computed.html")
    assert loaded(site, page) == {"spinner"}
    expect(page.get_by_role("main")).to_contain_text("42")
    page.goto(f"{site.url}later.html")
    assert loaded(site, page) == {"tally_marks", "abacus"}
    page.get_by_role("button", name="Count").click()
    page.get_by_role("button", name="ooo").wait_for()
    page.get_by_role("link", name="A sheet").click()
    expect(page.locator("body")).to_have_text("This is sheets/1.txt")
    assert not (site.folder / "sheets/2.txt").exists() and not (site.folder / "marks.csv").exists()


@pytest.mark.slow
def test_a_page_gets_the_modules_and_data_beside_it_and_no_other_file_is_published(site, visit):
    assert f"so they are public too: {', '.join(OWN_FILES)}\n" in site.report
    (archive,) = site.folder.rglob("own-files.zip")
    assert ZipFile(archive).namelist() == [f"own-files/{name}" for name in OWN_FILES]
    assert "own-files.zip" not in (site.folder / "later.html").read_text("utf-8")
    assert "Left out: typo imports helpr, found neither beside it" in site.report
    assert "Left out: wrong stops in cell 2 with FileNotFoundError" in site.report
    # With no start page, home is the first in the course's order.
    page = visit.url(site.url)
    page.get_by_role("button", name="first").click(timeout=180_000)
    page.get_by_role("button", name="read later").wait_for()


@pytest.mark.slow
def test_a_busy_page_of_the_site_is_not_called_asleep(site, visit):
    is_never_called_asleep(visit.url(f"{site.url}slow.html"))


@pytest.mark.slow
def test_a_page_whose_package_arrives_damaged_does_not_open_as_if_whole(site, visit, browser):
    with browser.new_context() as context:
        context.route("**/abacus-*.whl", lambda route: route.fulfill(body="damaged"))
        page = visit.url(f"{site.url}later.html", context=context)
        page.get_by_role("button", name="Try again").wait_for(timeout=180_000)
    visit.problems[:] = [problem for problem in visit.problems if "could not be loaded" not in problem]


@pytest.mark.slow
def test_a_page_whose_charts_cannot_be_drawn_is_left_out(site):
    assert "with: computed, first-turn, later, own, slow." in site.report and "--all" not in site.report
    for name in ("chart", "view"):
        assert f"Left out: {name} needs numpy, which" in site.report


@pytest.mark.slow
def test_a_course_page_works_in_the_browser_with_no_package_apart_from_its_charts(site, visit):
    assert "Left out: first-turn" not in site.report
    site.sent.clear()
    page = visit.url(f"{site.url}first-turn.html")
    assert loaded(site, page) == set()
    page.wait_for_selector(".nd-prediction", timeout=180_000)
    work_through(page, "first-turn")
    expect(page.locator(".nd-recap")).to_contain_text("You have solved 6 of 6")


def test_a_package_comes_with_its_dependencies(local, tmp_path):
    source, held = Distribution(str(local)), {}
    source.fetch(source.provider("tally"), tmp_path, held)
    assert list(held) == ["tally-marks", "abacus"]
    assert wheels(tmp_path.iterdir()) == {"tally_marks", "abacus"}


def test_a_file_that_is_changed_or_missing_is_named(local, tmp_path):
    (wheel,) = local.glob("abacus-*")
    wheel.write_bytes(wheel.read_bytes() + b"!")
    with pytest.raises(ValueError, match=r"abacus-1\.0.* does not have the hash"):
        Distribution(str(local)).fetch("tally-marks", tmp_path, {})
    wheel.unlink()
    with pytest.raises(OSError, match=r"could not read abacus-1\.0"):
        Distribution(str(local)).fetch("tally-marks", tmp_path, {})


@pytest.mark.parametrize(
    ("old", "new"), [('"packages"', '"other"'), ("{", "<html>"), ('"abacus-1', '"../abacus-1'), ("[]", "7")]
)
def test_a_list_that_cannot_be_read_gives_one_line_and_no_site(local, tmp_path, capsys, old, new):
    (local / LOCK).write_text((local / LOCK).read_text().replace(old, new))
    assert main(["site", str(tmp_path / "www"), "--pyodide", str(local)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "is not a list of packages" in line and not (tmp_path / "www").exists()


def test_all_asks_the_official_distribution_and_says_when_it_cannot_be_read(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(distribution, "OFFICIAL", stand_in := f"http://127.0.0.1:{free_port()}/full/")
    assert main(["site", str(tmp_path / "www"), "--all"]) == 1
    assert f"could not read {LOCK} of the Pyodide distribution at {stand_in}" in capsys.readouterr().err
    assert not (tmp_path / "www").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("2025_0", "2024_0", "not one of Pyodide"), ('"sha256": "', '"sha256": "0', "hash")],
)
def test_a_build_that_meets_a_wrong_distribution_leaves_nothing(local, tmp_path, capsys, old, new, cause):
    (local / LOCK).write_text((local / LOCK).read_text().replace(old, new))
    folder = write_notebook(tmp_path / "mine", "page", "import spinner")
    assert main(["site", str(tmp_path / "www"), "--notebooks", str(folder), "--pyodide", str(local)]) == 1
    assert cause in capsys.readouterr().err and not (tmp_path / "www").exists()
