"""A pytest plugin: which tests run, in what order, and on which worker.

It is no conftest.py, because it must also reach the notebooks.
"""

import os

import pytest


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the slow checks, as CI=true does")


def in_ci():
    return os.environ.get("CI", "").lower() == "true"


def uses_browser(item):
    return "browser" in getattr(item, "fixturenames", ())


def pytest_itemcollected(item):
    # In parallel, a file stays in one worker: a notebook's cells share a kernel, and a module's tests a
    # server. Its browser tests are a group of their own, so that each worker meets them last.
    item.add_marker(pytest.mark.xdist_group(item.nodeid.partition("::")[0] + "+browser" * uses_browser(item)))


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    # Playwright holds an event loop in the main thread from its first use on, and asyncio.run refuses to
    # start beside one, so browser tests go last. The publishing files are the longest, so they start first
    # in each half, and no worker is left with one at the end.
    items.sort(key=lambda item: (uses_browser(item), item.path.parent.name != "publishing"))
    if not (config.getoption("--slow") or in_ci()):
        for item in items:
            if item.get_closest_marker("slow"):
                item.add_marker(pytest.mark.skip(reason="a slow check: run it with --slow"))
