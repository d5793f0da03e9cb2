"""A busy tablet misses the short deadlines in Jupyter's front end, and must still get its game."""

import pytest
from playwright.sync_api import expect

from tests.pages import turn
from tests.serving import PLAYABLE

TIMER = """{
  const real = setTimeout;
  window.setTimeout = (run, ms, ...more) => real(run, ms === %d ? %d : ms, ...more);
}"""
SLOW_SCRIPT = """{
  const real = URL.createObjectURL;
  const nap = "await new Promise((resume) => setTimeout(resume, 3000));";
  URL.createObjectURL = (blob) => real(new Blob([nap, blob], { type: blob.type }));
}"""
DELAYS = {
    "ipywidgets oversleeps its two seconds of polling": TIMER % (100, 4000),
    "the widgets' state misses its four seconds": TIMER % (4000, 0),
    "our script misses anywidget's two seconds": SLOW_SCRIPT,
}


@pytest.mark.slow
@pytest.mark.parametrize("delay", DELAYS)
def test_the_game_starts_although(visit, delay):
    page = visit("play", "players=1")
    page.wait_for_selector(PLAYABLE)
    page.add_init_script(DELAYS[delay])
    page.reload()
    expect(page.locator(PLAYABLE)).to_have_count(25)
    turn(page, 0)
