"""The course on the versions of NumPy and matplotlib that Pyodide has, in their builds for this computer."""

import json
import sys

import pytest

from numdino.app.site.distribution import LOCK
from numdino.app.site.runtime import fetch_pyodide
from tests.publishing.helpers import run, uv
from tests.serving import REPOSITORY

COURSE = ["tests/charts", "tests/simulate", "tests/widgets/course", "notebooks"]
# These are most of the time, and check the engine, the answers and the folder, which use neither library.
COURSE += ["-k", "not (the_engine_agrees or the_duel or test_our_course or test_folder)"]


@pytest.mark.slow
@pytest.mark.skipif(sys.version_info >= (3, 13), reason="that matplotlib has no wheel for this Python")
def test_the_charts_and_the_notebooks_work_on_pyodides_numpy_and_matplotlib(tmp_path):
    listed = json.loads((fetch_pyodide(tmp_path) / LOCK).read_text("utf-8"))["packages"]
    versions = {name: listed[name]["version"] for name in ("numpy", "matplotlib")}
    pins = [f"{name}=={version}" for name, version in versions.items()]
    uv("pip", "install", "--python", sys.executable, "--no-deps", "--target", tmp_path / "packages", *pins)
    env = {"PYTHONPATH": str(tmp_path / "packages"), "CI": ""}
    loaded = "import numpy, matplotlib; print(numpy.__version__, matplotlib.__version__)"
    assert run(sys.executable, "-c", loaded, env=env).split() == list(versions.values())
    run(sys.executable, "-m", "pytest", "-n0", "-q", *COURSE, cwd=REPOSITORY, env=env)
