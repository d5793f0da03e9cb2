"""The course on the versions of NumPy and matplotlib that Pyodide has, in their builds for this computer."""

import json
import sys

import pytest

from numdino.app.site.distribution import LOCK
from numdino.app.site.runtime import fetch_pyodide
from tests.publishing.helpers import run
from tests.serving import REPOSITORY

COURSE = ["tests/charts", "tests/simulate", "tests/widgets/course", "notebooks"]


@pytest.mark.slow
@pytest.mark.skipif(sys.version_info >= (3, 13), reason="that matplotlib has no wheel for this Python")
def test_the_courses_tests_pass_on_pyodides_numpy_and_matplotlib(tmp_path):
    listed = json.loads((fetch_pyodide(tmp_path) / LOCK).read_text("utf-8"))["packages"]
    versions = {name: listed[name]["version"] for name in ("numpy", "matplotlib")}
    pins = [f"{name}=={version}" for name, version in versions.items()]
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", tmp_path / "packages", *pins)
    env = {"PYTHONPATH": str(tmp_path / "packages"), "CI": ""}
    loaded = "import numpy, matplotlib; print(numpy.__version__, matplotlib.__version__)"
    assert run(sys.executable, "-c", loaded, env=env).split() == list(versions.values())
    run(sys.executable, "-m", "pytest", "-n0", "-q", *COURSE, cwd=REPOSITORY, env=env)
