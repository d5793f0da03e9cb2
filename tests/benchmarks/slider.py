"""The slider on `memory`, beside `interact` with pyplot. Run: python -m tests.benchmarks.slider

Both do the same mathematics and draw the same chart at the same sharpness. A move is timed in the page,
from the key press until the new picture is decoded. The two take turns, and medians are compared.
"""

import sys
from contextlib import suppress
from statistics import median

from playwright.sync_api import Error, sync_playwright

from tests.benchmarks.baseline import compare, heading, machine, plain_voila
from tests.serving import PUPIL, App, launch_chromium
from tests.student import work_through

MOVES = 40
WARM_UP = 3
OURS = ("[aria-label='Slide the memory'] input[type=range]", "[aria-label='Slide the memory'] img")
# The chart of `slider_chart`, as its author would write it for `interact`. The curve is computed once.
INTERACT = """
%config InlineBackend.figure_format = "retina"
import matplotlib.pyplot as plt
from ipywidgets import FloatSlider, interact
from numdino import exact, simulate

memories = [(step / 40) ** 2 for step in range(41)]
curve = [exact.solo(memory).win_chance for memory in memories]

@interact(memory=FloatSlider(0, min=0, max=1, step=0.01))
def chart(memory):
    chance = exact.solo(memory).win_chance
    share = simulate.solo(memory, games=500, progress=False).won.mean()
    figure, axes = plt.subplots(figsize=(4.8, 3.4))
    figure.suptitle("Chance to beat the dinosaur, by memory", weight="bold")
    axes.set(title="Exact, with 10 pairs and 5 dinosaurs", xlim=(0, 1), ylim=(0, 1.02))
    axes.set(xlabel="Memory: the chance of remembering a tile", ylabel="Chance to win")
    axes.set_xticks([0, 0.25, 0.5, 0.75, 1])
    axes.set_yticks([0, 0.5, 1], ["0", "50%", "100%"])
    axes.grid(axis="y")
    axes.plot(memories, curve, linewidth=3)
    axes.plot(memory, chance, "o", label=f"exact at memory {memory:.3g}: {chance:.1%}")
    axes.plot(memory, share, "X", label=f"500 games simulated: {share:.1%}")
    axes.plot(0.5, 0.4, "D", label="your prediction: 40% at memory 0.5")
    axes.legend(loc="lower right")
    plt.show()
"""
TIME_A_MOVE = """(selector) => {
  const picture = () => document.querySelector(selector);
  const before = picture().src;
  window.moved = new Promise((pressed) => addEventListener("keydown", pressed, { capture: true, once: true }))
    .then(async ({ timeStamp }) => {
      await pupil.when(() => picture() && picture().src !== before, "a new chart");
      await picture().decode();
      return performance.now() - timeStamp;
    });
}"""


def move(page, slider, picture):
    page.wait_for_timeout(300)
    page.evaluate(TIME_A_MOVE, picture)
    page.locator(slider).press("ArrowRight")
    return page.evaluate("moved")


def open_slider(page, app):
    page.goto(app.address("memory"))
    work_through(page, "memory", until=("Predict", "even"))
    page.wait_for_selector(OURS[1])
    page.evaluate(PUPIL)


def main():
    with App() as app, plain_voila(INTERACT) as voila, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        print(machine(browser))
        ours, theirs = browser.new_page(), browser.new_page()
        open_slider(ours, app)
        # Plain Voilà now and then never finishes running this cell. Loading is not what is timed.
        for _ in range(5):
            with suppress(Error):
                theirs.goto(voila.url, timeout=15_000)
                break
        theirs.wait_for_selector(".jp-RenderedImage img")
        theirs.evaluate(PUPIL)
        sides = [(ours, *OURS), (theirs, ".noUi-handle", ".jp-RenderedImage img")]
        times = [[move(*side) for side in sides] for _ in range(WARM_UP + MOVES)][WARM_UP:]
        sizes = [
            page.eval_on_selector(at, "p => `${p.naturalWidth}×${p.naturalHeight}`") for page, _, at in sides
        ]
    heading()
    met = compare("Slider move to new chart", *map(median, zip(*times, strict=True)), "ms", 0.5)
    print("Pixels:", *sizes)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
