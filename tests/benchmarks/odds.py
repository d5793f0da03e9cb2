"""The odds and the review on `lesson`. Run: python -m tests.benchmarks.odds

Everything is timed in the page, from the click until the page has changed, and medians are compared.
The odds are set beside a move of the slider on `memory`, and a flip beside the same flip with no odds.
Each review is the first in its kernel, so it pays for the two-player solver.
"""

import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median

import nbformat
from playwright.sync_api import sync_playwright

from numdino import Game
from numdino.players import Computer
from tests.benchmarks import slider
from tests.benchmarks.baseline import compare, machine
from tests.pages import hurry
from tests.serving import PUPIL, App, launch_chromium

SEEDS = (1, 2, 3)
BOARD_ALONE = "from numdino.widgets.lesson import _LinkedBoard\n\n_LinkedBoard()"
# The time until each of `selectors` first finds something else than before.
TIME_A_CLICK = """async ([target, selectors]) => {
  const look = (selector) => document.querySelector(selector)?.innerHTML;
  const before = selectors.map(look);
  const start = performance.now();
  document.querySelector(target).click();
  return Promise.all(selectors.map(async (selector, n) => {
    await pupil.when(() => look(selector) !== before[n], selector);
    return performance.now() - start;
  }));
}"""


def game_of_two(seed):
    game, player, rng = Game.new(seed=seed), Computer("medium"), Random(seed)
    while not game.is_over:
        before, game = game, game.flip(player.choose(game.view, rng))
        player.watch(game.events, rng)
        yield game.flips[-1], game.turns == before.turns


def flip(page, position, *also):
    """Milliseconds until the tile is up, and until each of `also` has changed."""
    tile = f".nd-tile:nth-child({position + 1})"
    page.wait_for_selector(f"{tile}.nd-down[aria-disabled=false]")
    return page.evaluate(TIME_A_CLICK, [tile, [f"{tile}.nd-up", *also]])


def play(page, url, seed, *, odds):
    """The times of a game's first flips, and of the second flips that follow them at once."""
    page.goto(f"{url}?players=2&ask=0&sound=0&seed={seed}")
    hurry(page).evaluate(PUPIL)
    firsts, seconds = [], []
    for position, is_first in game_of_two(seed):
        if is_first:
            page.wait_for_selector(".nd-up:not(.nd-dino)", state="detached")
            page.wait_for_timeout(400)
            firsts.append(flip(page, position, *[".nd-chances"] * odds))
        else:
            seconds.append(flip(page, position)[0])
    return firsts, seconds


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        cells = [nbformat.v4.new_code_cell(BOARD_ALONE)]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), Path(folder, "alone.ipynb"))
        with App() as app, App("--notebooks", folder) as other:
            browser = launch_chromium(playwright)
            print(machine(browser))
            page = browser.new_page()
            slider.open_slider(page, app)
            moves = [slider.move(page, *slider.OURS) for _ in range(slider.WARM_UP + 15)][slider.WARM_UP :]
            redraws, beside, alone, reviews, next_flips = [], [], [], [], []
            for seed in SEEDS:
                alone += play(page, other.address("alone"), seed, odds=False)[1]
                firsts, seconds = play(page, app.address("lesson"), seed, odds=True)
                redraws += [redrawn for _, redrawn in firsts]
                beside += seconds
                page.wait_for_selector("[data-act=review]")
                reviews += page.evaluate(TIME_A_CLICK, ["[data-act=review]", [".nd-review"]])
                page.get_by_role("slider").press("Home")
                page.wait_for_selector("[data-arg=back][aria-disabled=true]")
                page.click("[data-act=play_on]")
                next_flips += flip(page, 0)
    print(f"{'':34}{'this':>9}{'beside':>9}{'ratio':>11}")
    met = [
        compare("Odds redrawn, over a slider move", median(redraws), median(moves), "ms", 1),
        compare("Next flip, over one with no odds", median(beside), median(alone), "ms", 1.25),
        compare("Slowest review, over a second", max(reviews), 1000, "ms", 1),
    ]
    compare("Flip after a review, over the same", median(next_flips), median(alone), "ms")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
