"""A pytest plugin: which tests run, in what order, on which worker, and the lines that end a run.

It is no conftest.py, because it must also reach the notebooks.
"""

import os
import sys
from collections import Counter

import pytest


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run every test, as CI=true does")


def pytest_configure(config):
    # The drivers of Firefox and WebKit, and repo2docker, warn about their own code.
    config.addinivalue_line(
        "filterwarnings", "ignore::DeprecationWarning:mozrunner|selenium|pythonjsonlogger"
    )
    # The tests start hundreds of Pythons, and each would compile its imports again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False


def in_ci():
    return os.environ.get("CI", "").lower() == "true"


def runs_all(config):
    return config.getoption("--slow") or in_ci()


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    # A browser test spends much of its time waiting for a page's pauses, so one more worker fills the cores.
    return (os.cpu_count() or 1) + 1 if runs_all(config) else None


def uses(item, fixture):
    return fixture in getattr(item, "fixturenames", ())


def is_left_out(item):
    """Without --slow. A test with a browser or a server of its own still runs when a path is named."""
    if item.get_closest_marker("slow"):
        return True
    is_costly = uses(item, "browser") or uses(item, "start_app")
    return is_costly and not item.get_closest_marker("quick") and not item.config.option.file_or_dir


def pytest_itemcollected(item):
    # In parallel, a file stays in one worker: a notebook's cells share a kernel, and a module's tests a
    # server. Its browser tests are a group of their own, so that each worker meets them last.
    group = item.nodeid.partition("::")[0] + "+browser" * uses(item, "browser")
    item.add_marker(pytest.mark.xdist_group(group))


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    # Playwright holds an event loop in the main thread from its first use on, and asyncio.run refuses to
    # start beside one, so browser tests go last. The publishing files are the longest, so they start first
    # in each half, and no worker is left with one at the end.
    items.sort(key=lambda item: (uses(item, "browser"), item.path.parent.name != "publishing"))
    if not runs_all(config):
        config.hook.pytest_deselected(items=list(filter(is_left_out, items)))
        items[:] = [item for item in items if not is_left_out(item)]


def pytest_terminal_summary(terminalreporter, config):
    """One line for each reason to skip, where pytest would write one for each test."""
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    for reason, tests in reasons.items():
        terminalreporter.write_line(f"{tests} NOT RUN: {reason}", red=True, bold=True)
    if not runs_all(config):
        terminalreporter.write_line("The slow tests were left out. To run every test, add --slow.")
