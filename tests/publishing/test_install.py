"""What a user installs is whole: it serves the game from any folder, with the checkout gone."""

import shutil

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


@pytest.fixture(scope="module")
def commands(tmp_path_factory):
    """One environment for both ways, since the dependencies take most of the time."""
    return new_environment(tmp_path_factory.mktemp("environment"))


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_serves_the_game(way, commands, tmp_path, start_app, visit):
    source = fork(tmp_path / "fork")
    run(commands / "pip", "uninstall", "--yes", "numdino")
    if way == "wheel":
        run(commands / "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, source)
        run(commands / "pip", "install", "--no-compile", *tmp_path.glob("*.whl"))
    else:
        run(commands / "pip", "install", "--no-compile", f"git+{source.as_uri()}")
    shutil.rmtree(source)

    server = start_app(numdino=[commands / "numdino"], env=only(commands, tmp_path / "home"))
    shows_its_page(visit.url(server.url), NOTEBOOKS["start"])
    play_a_short_game(visit("play", f"{SHORT_GAME}&lang=de", server=server))
    shows_its_page(visit("lesson", server=server), NOTEBOOKS["lesson"])
    assert "Traceback" not in server.output
    run(commands / "numdino", "print", "tiles", "-o", "tiles.pdf", cwd=tmp_path)
    assert (tmp_path / "tiles.pdf").read_bytes().startswith(b"%PDF")
