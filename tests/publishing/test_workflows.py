"""GitHub's workflows cannot run here, but they can be read."""

import shutil

import pytest

from tests.publishing.helpers import run
from tests.serving import REPOSITORY


@pytest.fixture
def actionlint(tmp_path):
    if found := shutil.which("actionlint"):
        return found
    if not shutil.which("micromamba"):
        pytest.skip("put actionlint on PATH, or micromamba to fetch it")
    run("micromamba", "create", "-y", "-p", tmp_path / "env", "-c", "conda-forge", "actionlint")
    return tmp_path / "env" / "bin" / "actionlint"


@pytest.mark.slow
def test_actionlint_finds_no_fault(actionlint):
    workflows = sorted(REPOSITORY.glob(".github/workflows/*.yml"))
    assert workflows
    run(actionlint, *workflows)
