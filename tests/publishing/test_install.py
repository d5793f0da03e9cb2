"""What a user installs is whole: it serves the game from any folder, with the checkout gone."""

import shutil
import sys

import pytest

from tests.publishing.helpers import (
    NOTEBOOKS,
    SHORT_GAME,
    fork,
    new_environment,
    only,
    play_a_short_game,
    run,
)
from tests.serving import shows_its_page

pytestmark = pytest.mark.slow


def test_a_wheel_built_from_git_serves_the_game_with_only_its_own_dependencies(tmp_path, start_app, visit):
    source = fork(tmp_path / "fork")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, f"git+{source.as_uri()}")
    commands = new_environment(tmp_path / "environment", *tmp_path.glob("*.whl"))
    shutil.rmtree(source)

    server = start_app(numdino=[commands / "numdino"], env=only(commands, tmp_path / "home"))
    shows_its_page(visit.url(server.url), NOTEBOOKS["start"])
    play_a_short_game(visit("play", f"{SHORT_GAME}&lang=de", server=server))
    shows_its_page(visit("lesson", server=server), NOTEBOOKS["lesson"])
    assert "Traceback" not in server.output
    run(commands / "numdino", "print", "tiles", "-o", "tiles.pdf", cwd=tmp_path)
    assert (tmp_path / "tiles.pdf").read_bytes().startswith(b"%PDF")
