"""The browser tests of the README's run: one for each page."""

import pytest

from tests.publishing.helpers import NOTEBOOKS, SHORT_GAME, play_a_short_game
from tests.serving import shows_its_page

pytestmark = pytest.mark.quick


@pytest.mark.parametrize("name", [name for name in NOTEBOOKS if name != "play"])
def test_a_page_opens_with_no_code_and_no_other_host(visit, name):
    shows_its_page(visit(name), NOTEBOOKS[name])


def test_a_game_is_played_to_its_end(visit):
    page = visit("play", SHORT_GAME)
    shows_its_page(page, NOTEBOOKS["play"])
    play_a_short_game(page)
