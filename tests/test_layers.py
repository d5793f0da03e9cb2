"""Imports point one way, the children's pages stay light, and other projects' internals have one place."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from numdino.widgets.count import CountScreen
from numdino.widgets.play import PlayScreen
from numdino.widgets.start import StartScreen

PACKAGE = Path(__file__).parents[1] / "numdino"
# `language` is a module, and the others are folders.
LAYERS = [
    "language",
    "engine",
    "exact",
    "players",
    "simulate",
    "exercises",
    "words",
    "art",
    "charts",
    "pupils",
    "results",
    "paper",
    "widgets",
    "app",
]
WIDGET_LAYERS = ["base", "pupil", "play", "review", "counting", "course", "pages", "teacher"]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import, which this test cannot follow"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def downward(folder, layers):
    """The imports in `folder` that point from one of its layers to a later one."""
    package = ".".join(folder.relative_to(PACKAGE.parent).parts)
    return {
        (path.relative_to(folder).as_posix(), name)
        for rank, layer in enumerate(layers)
        for path in (*(folder / layer).rglob("*.py"), *folder.glob(f"{layer}.py"))
        for name in imports(path)
        if name.startswith(f"{package}.") and name.split(".")[package.count(".") + 1] in layers[rank + 1 :]
    }


def test_every_folder_is_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS) - {"language"}
    assert {path.parent.name for path in PACKAGE.glob("widgets/*/__init__.py")} == set(WIDGET_LAYERS)


def test_imports_point_up_the_list_except_for_the_drawing_of_a_game():
    assert downward(PACKAGE, LAYERS) == {("engine/game.py", "numdino.art.draw_table")}


def test_imports_point_up_the_list_inside_widgets_too():
    # The modules that lie in widgets/ itself hold public names, and come last.
    public = [path.stem for path in PACKAGE.glob("widgets/[a-z]*.py")]
    assert downward(PACKAGE / "widgets", WIDGET_LAYERS + public) == set()


def test_the_base_of_the_views_knows_neither_the_game_nor_the_teacher():
    base = PACKAGE / "widgets" / "base"
    used = {name.split(".")[1] for path in base.glob("*.py") for name in imports(path) if "numdino." in name}
    assert used <= {"language", "words", "art", "pupils", "widgets"}
    code = "".join(path.read_text("utf-8") for ending in ("css", "js") for path in base.rglob(f"*.{ending}"))
    theirs = "teacher|game|board|tile|dino|stack|choosing|odds|beside|review|count|thing|task"
    assert re.findall(rf"nd-[a-z-]*(?:{theirs})", code) == []


@pytest.mark.parametrize("page", [StartScreen, PlayScreen, CountScreen])
def test_a_page_inherits_from_none_of_its_parts(page):
    ours = [parent.__module__ for parent in page.__mro__[1:] if parent.__module__.startswith("numdino.")]
    assert ours and all(module.startswith("numdino.widgets.base.") for module in ours)


def test_one_module_asks_where_the_views_run():
    asks = r"os\.(environ|getenv)\b(?!\[\S+\] = )"
    found = [
        path.name for path in PACKAGE.glob("widgets/**/*.py") if re.search(asks, path.read_text("utf-8"))
    ]
    assert found == ["hosting.py"]


def test_the_engine_needs_the_standard_library_only():
    used = {name.split(".")[0] for path in (PACKAGE / "engine").glob("*.py") for name in imports(path)}
    assert used - sys.stdlib_module_names == {"numdino"}


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("numdino", {"numpy", "matplotlib", "ipywidgets"}),
        (
            "numdino.widgets.pages.play, numdino.widgets.pages.count, numdino.widgets.start",
            {"numpy", "matplotlib"},
        ),
    ],
)
def test_heavy_libraries_are_not_loaded(module, unwanted):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "numdino.engine" in loaded
    assert not unwanted & set(loaded)


def test_only_internals_py_uses_another_projects_private_names():
    sources = {path: path.read_text("utf-8") for path in PACKAGE.rglob("*.py") if path.stem != "internals"}
    ours = {name for text in sources.values() for name in re.findall(r"(?:def |self\.|(?m:^) +)(_\w+)", text)}
    # Named tuples and `os` document these, in spite of the underscore.
    documented = {"_asdict", "_fields", "_replace", "_exit"}
    used = {
        (path.name, node.attr)
        for path, text in sources.items()
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Attribute) and re.match(r"_[a-z]", node.attr)
    }
    assert {(file, name) for file, name in used if name not in ours | documented} == set()


def test_only_internals_js_uses_voilas_globals():
    scripts = [path for ending in ("js", "html", "j2") for path in PACKAGE.rglob(f"*.{ending}")]
    names = r"jupyterapp|voila_\w+ =|#jupyter-config-data|window\.MathJax"
    assert [path.name for path in scripts if re.search(names, path.read_text("utf-8"))] == ["internals.js"]


def test_each_test_that_a_reach_into_internals_names_exists():
    tests = "".join(f"{path.stem} {path.read_text('utf-8')}" for path in Path(__file__).parent.rglob("*.py"))
    for path in (PACKAGE / "app" / "internals.py", *PACKAGE.rglob("internals.js")):
        named = re.findall(r"\btest_\w+", path.read_text("utf-8"))
        assert named and [name for name in named if name not in tests] == []
