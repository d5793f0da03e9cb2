"""The manual's examples run, and its links and options exist."""

import re
from fnmatch import fnmatch

import nbformat
import pytest

from numdino.app.cli import main
from tests.manual import EXAMPLE, examples
from tests.serving import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]
REFERENCE = (REPOSITORY / "docs" / "reference.md").read_text(encoding="utf-8")
EXAMPLES = {f"{page.name}:{n}": code for page in PAGES for n, code in enumerate(examples(page), 1)}


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_runs(name):
    exec(compile(EXAMPLES[name], name, "exec"), {"display": repr})


def test_the_manual_prints_the_code_of_its_example_notebook():
    cells = [cell.source for cell in nbformat.read(EXAMPLE, 4).cells if cell.cell_type == "code"]
    assert [cell.strip() for cell in EXAMPLES["own-lesson.md:1"].split("# %%")[1:]] == cells


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.is_file()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def test_the_reference_has_every_page_and_every_sample():
    named = re.findall(r"`([^`]+)`", REFERENCE)
    assert {notebook.stem for notebook in REPOSITORY.glob("notebooks/*.ipynb")} <= set(named)
    for sample in REPOSITORY.glob("tests/samples/*.*"):
        assert any(fnmatch(sample.name, name) for name in named), sample.name


@pytest.mark.parametrize("command", ["serve", "copy", "lab", "site", "links", "print", "pool"])
def test_the_reference_has_every_option_of_a_command(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    options = set(re.findall(r"--[a-z-]+", capsys.readouterr().out)) - {"--help", "--output"}
    (row,) = re.findall(rf"^\| `numdino \[?{command}.*", REFERENCE, re.MULTILINE)
    assert set(re.findall(r"--[a-z-]+", row)) == options


def test_ci_runs_the_readmes_test_command():
    assert (REPOSITORY / ".ci" / "run").read_text().splitlines()[-1] in PAGES[0].read_text(
        "utf-8"
    ).splitlines()


def test_the_teachers_page_has_no_jupyter_words():
    text = (REPOSITORY / "docs" / "teaching.md").read_text(encoding="utf-8")
    assert not re.search("jupyter|notebook|kernel|voil|widget|python|binder", text, re.IGNORECASE)
