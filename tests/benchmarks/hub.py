"""What one pupil costs a JupyterHub, for sizing it. Run: python -m tests.benchmarks.hub

Her server and its kernel count at their resident size, as a container of her own would share nothing.
"""

import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks.baseline import machine
from tests.publishing.helpers import NOTEBOOKS
from tests.publishing.hub import log_in, running_hub
from tests.serving import launch_chromium, play_to_the_end, shows_its_page
from tests.student import work_through

SECONDS_FOR_THE_LAST_KERNEL_TO_END = 5


def report(hub, what):
    time.sleep(SECONDS_FOR_THE_LAST_KERNEL_TO_END)
    (server,) = [process for process in hub.descendants() if "singleuser" in " ".join(process.cmdline())]
    processes = [server, *server.children(recursive=True)]
    megabytes = sum(process.memory_info().rss for process in processes) / 2**20
    seconds = sum(sum(process.cpu_times()[:4]) for process in processes)
    print(
        f"{what:34}{megabytes:6.0f} MB in {len(processes)} processes,{seconds:6.1f} processor seconds so far"
    )


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        running_hub(Path(folder)) as hub,
        sync_playwright() as driver,
    ):
        browser = launch_chromium(driver)
        print(machine(browser))
        page = browser.new_page()
        page.goto(hub.url)
        shows_its_page(log_in(page, "fox"), NOTEBOOKS["start"])
        page.goto(f"{hub.url}user/fox/voila/render/play.ipynb?players=1&ask=0")
        play_to_the_end(page)
        report(hub, "Logged in, and played a game")
        page.goto(f"{hub.url}user/fox/voila/render/many-games.ipynb")
        shows_its_page(page, NOTEBOOKS["many-games"])
        work_through(page, "many-games")
        report(hub, "Then worked through many-games")


if __name__ == "__main__":
    main()
