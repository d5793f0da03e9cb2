"""The notebook `build`: its solutions pass, its checks can fail, and nbval compares its results."""

import re
import subprocess
import sys
from itertools import pairwise

import nbformat
import pytest

from tests.serving import REPOSITORY

NOTEBOOK = REPOSITORY / "notebooks" / "build.ipynb"
CELLS = nbformat.read(NOTEBOOK, 4).cells


def test_each_solution_passes_its_check_and_a_wrong_answer_is_told_what_is_off(capsys):
    names, solved = {}, 0
    for cell, following in pairwise(CELLS):
        if cell.cell_type != "code":
            continue
        exec(re.sub(r"(?m)^(plt\.|show\(|Lesson\().*", "", cell.source), names)
        if "exercise" not in cell.metadata.get("tags", []):
            continue
        check = cell.source[cell.source.rindex("\ncheck(") :]
        exercise = re.search(r"def (\w+)", cell.source)[1]
        capsys.readouterr()
        names[exercise] = lambda *_: 17
        exec(check, names)
        assert re.search(r"\) gives 17, but should give .+\. \w", capsys.readouterr().out)
        exec(re.search(r"<details>.*```python\n(.*?)```", following.source, re.DOTALL)[1], names)
        exec(check, names)
        assert capsys.readouterr().out.startswith("Right, in all")
        solved += 1
    assert solved == sum(cell.source.startswith("## ") and cell.source[3].isdigit() for cell in CELLS) == 7


def test_every_stored_result_is_text_and_marked_for_comparison():
    shown = [cell for cell in CELLS if cell.get("outputs")]
    assert len(shown) > 20
    for cell in shown:
        assert cell.execution_count and "nbval-check-output" in cell.metadata.tags
        assert all(set(output.get("data", ())) <= {"text/plain"} for output in cell.outputs)


@pytest.mark.slow
def test_a_changed_result_fails(tmp_path):
    changed = tmp_path / "build.ipynb"
    changed.write_text(NOTEBOOK.read_text("utf-8").replace("Fraction(5, 7)", "Fraction(4, 7)"), "utf-8")
    command = [sys.executable, "-m", "pytest", "-c", REPOSITORY / "pyproject.toml", "-n0", changed]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "1 failed" in run.stdout and "Fraction(4, 7)" in run.stdout
