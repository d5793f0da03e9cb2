"""The static site's `play`, beside a page that only starts Pyodide. Run: python -m tests.benchmarks.site

The two take turns. Each first visit is in a new browser profile, and the second follows in the same one.
Bytes are counted at the file server, which does not compress, and include what is kept for offline use.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from numdino.app.site.runtime import fetch_pyodide
from tests.benchmarks.baseline import compare, machine
from tests.publishing.helpers import FileServer, run
from tests.serving import CHROMIUM_FLAGS, NUMDINO, PLAYABLE, PUPIL, find_chromium, launch_chromium

ONLY_PYODIDE = """<!DOCTYPE html><body><script src="pyodide.js"></script>
<script>loadPyodide().then((python) => (document.body.className = python.runPython("'started'")));</script>"""


def two_visits(playwright, server, path, ready, settled):
    visits = []
    with tempfile.TemporaryDirectory() as profile:
        options = {"executable_path": find_chromium(), "args": CHROMIUM_FLAGS}
        with playwright.chromium.launch_persistent_context(profile, **options) as context:
            for _ in range(2):
                server.sent.clear()
                page = context.new_page()
                page.add_init_script(f"{PUPIL}; window.readyAt = pupil.appears({ready!r});")
                page.goto(server.url + path, wait_until="commit")
                time = page.evaluate("readyAt")
                page.wait_for_selector(settled, state="attached", timeout=120_000)
                visits.append({"time": time, "sent": sum(size for _, size in server.sent) / 2**20})
                page.close()
    return visits


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=7)
    parser.add_argument("--site", type=Path, help="a site that is already built")
    args = parser.parse_args()
    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as work, sync_playwright() as playwright:
        site, plain = args.site or Path(work, "site"), fetch_pyodide(Path(work))
        if not args.site:
            run(*NUMDINO, "site", site)
        (plain / "index.html").write_text(ONLY_PYODIDE)
        with launch_chromium(playwright) as browser:
            print(machine(browser))
        with FileServer(site) as server, FileServer(plain) as baseline:
            for _ in range(args.visits):
                ours.append(two_visits(playwright, server, "play.html?players=1", PLAYABLE, "[data-offline]"))
                theirs.append(two_visits(playwright, baseline, "", ".started", "body"))

    def row(what, visit, key, unit, target=None):
        return compare(
            what, *(median(run[visit][key] for run in runs) for runs in (ours, theirs)), unit, target
        )

    print(f"{'':34}{'numdino':>9}{'pyodide':>9}{'ratio':>11}")
    met = row("First visit, until playable", 0, "time", "ms", 2.2)
    row("Second visit, until playable", 1, "time", "ms")
    row("First visit, sent", 0, "sent", "MB")
    print(f"Second visit, sent: {1024 * median(run[1]['sent'] for run in ours):.1f} kB")
    pairs = zip(ours, theirs, strict=True)
    print("Each first visit, numdino/pyodide:", *(f"{a[0]['time']:.0f}/{b[0]['time']:.0f}" for a, b in pairs))
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
