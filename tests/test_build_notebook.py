"""The notebook `build`: its solutions pass, its checks can fail, and nbval compares its results."""

import random
import re
import subprocess
import sys
from itertools import pairwise

import nbformat
import pytest

from tests.serving import REPOSITORY

NOTEBOOK = REPOSITORY / "notebooks" / "build.ipynb"
CELLS = nbformat.read(NOTEBOOK, 4).cells


@pytest.fixture(scope="module")
def notebook():
    """Its names, and for each exercise the solution and the line that checks it."""
    names, exercises = {}, {}
    for cell, following in pairwise(CELLS):
        if cell.cell_type == "code":
            exec(re.sub(r"(?m)^(plt\.|show\(|Lesson\().*", "", cell.source), names)
        if "exercise" in cell.metadata.get("tags", []):
            solution = re.search(r"<details>.*```python\n(.*?)```", following.source, re.DOTALL)[1]
            check = cell.source[cell.source.rindex("\ncheck(") :]
            exercises[re.search(r"def (\w+)", cell.source)[1]] = solution, check, names["cases"]
    return names, exercises


@pytest.fixture
def checked(notebook, capsys):
    def run(exercise, old="", new=""):
        """What `check` says of the solution, with one piece of it changed."""
        names, (solution, check, cases) = notebook[0], notebook[1][exercise]
        assert old in solution
        random.seed(1)
        names["cases"] = cases
        exec(solution.replace(old, new) + check, names)
        return capsys.readouterr().out

    return run


def test_each_solution_passes_its_check(notebook, checked):
    assert [checked(exercise)[:13] for exercise in notebook[1]] == ["Right, in all"] * 7


@pytest.mark.parametrize(
    ("exercise", "old", "new", "told"),
    [
        ("miss", "DINO not in turn and ", "", "Rule out the dinosaurs too"),
        ("miss", " and not is_pair(turn)", "", "Rule out the pairs too"),
        ("miss", "DINO not in turn", "turn[0] != DINO", "one tile only"),
        ("miss", "return chance(is_miss, turns(pairs, dinosaurs))", "print(0.5)", "returns nothing"),
        ("miss", "return DINO", "DINO", None),
        ("miss", "return chance(", "return 100 * chance(", "not a percentage"),
        ("miss", "turns(pairs, dinosaurs)", "turns(10, 5)", "use its arguments"),
        ("miss", "chance(is_miss, turns(pairs, dinosaurs))", "is_miss", "returns a function"),
        ("mean_turns", "mean(", "list(", "1, ...], but should give 1.\nThe answer is one number"),
        ("mean_turns", "count + 1", "count + 2", "counted flips"),
        ("mean_turns", "0), 0", "0), 1", "one turn too many"),
        ("mean_turns", "mean(", "sum(", "total of 1,000"),
        ("ends_on", "return sum(before_turn(k).values()) - ", "return 1 - ", "over by turn k"),
        ("ends_on", " - sum(before_turn(k + 1).values())", "", "turn k is played"),
        ("finds_all", "2 * pairs", "pairs", "Each pair is two tiles"),
        ("finds_all", "2 * pairs + dinosaurs)", "2 + dinosaurs) ** pairs", "not independent"),
        (
            "finds_all",
            "Fraction(dinosaurs, 2 * pairs + dinosaurs)",
            "round(dinosaurs / (2 * pairs + dinosaurs), 3)",
            "round",
        ),
        ("forgetful_win", " / (pair + dino)", "", "Now divide"),
        ("forgetful_win", "(pairs, dinosaurs - 1, needs)", "(pairs, dinosaurs, needs)", "for ever"),
        ("last_numbers", " if not flip.tile.is_dinosaur", "", "still in her memory"),
        ("last_numbers", "reversed(earlier)", "earlier[::-1][:k]", "Skip the dinosaurs first"),
        ("last_numbers", "view.history[:-1]", "view.history", "still open"),
        ("last_numbers", "reversed(earlier)", "earlier", "newest first"),
        ("share", "= 1 - share", "= -share", "1 minus theirs"),
        ("share", "(ahead + n >= 0)", "(ahead + n > 0)", "not nothing"),
    ],
)
def test_a_usual_mistake_is_named(checked, capsys, exercise, old, new, told):
    if told:
        assert told in checked(exercise, old, new)
    else:
        with pytest.raises(TypeError):
            checked(exercise, old, new)
        assert "returned nothing" in capsys.readouterr().out


def test_any_other_mistake_gets_the_failing_case_with_decimals_and_no_hint(checked):
    said = checked("miss", "return chance(is_miss, turns(pairs, dinosaurs))", "return Fraction(1, 5 + pairs)")
    assert said == "miss(2, 0) gives 1/7 (0.142857), but should give 2/3 (0.666667).\n"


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
