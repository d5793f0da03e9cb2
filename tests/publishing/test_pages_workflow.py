"""The Pages workflow's build step, with a stand-in for the command."""

import shutil
import subprocess
import sys

import pytest
import yaml

from tests.serving import REPOSITORY


@pytest.mark.skipif(sys.platform == "win32", reason="the workflow runs on Linux")
@pytest.mark.parametrize(("whole", "smaller", "builds"), [(0, 0, 1), (1, 0, 2), (1, 1, 2)])
def test_the_smaller_site_is_published_with_a_warning_if_the_whole_fails(tmp_path, whole, smaller, builds):
    workflow = yaml.safe_load((REPOSITORY / ".github" / "workflows" / "pages.yml").read_text())
    (script,) = [s["run"] for s in workflow["jobs"]["publish"]["steps"] if "--all" in s.get("run", "")]
    stand_in = f'numdino() {{ echo "built $*"; [[ $* == *--all* ]] && return {whole}; return {smaller}; }}'
    summary = tmp_path / "summary"
    done = subprocess.run(
        [shutil.which("bash"), "-ec", f"{stand_in}\n{script}"],
        env={"PATH": str(tmp_path), "GITHUB_STEP_SUMMARY": str(summary)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout.count("built site _site")) == (smaller, builds)
    assert ("::warning" in done.stdout) == summary.exists() == bool(whole)
