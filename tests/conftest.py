import gc
import os
from functools import partial

import pytest

from tests.support import ON_POSTGRES, ROOT
from tests.support.sharing_out import share_out
from tests.support.stack_room import with_room
from yams_site.bundles import why_stale

pytest_plugins = [
    "tests.support.browser_fixtures",
    "tests.support.database_fixtures",
    "tests.support.engine_fixtures",
    "tests.support.site_fixtures",
]


# Each of these starts another program.
SLOW_FIXTURES = {"need", "prepare", "start_site", "new_site"}
BROWSER_FIXTURES = {"_chromium", "engine_page"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out slow tests and other programs")
    parser.addoption("--no-browser", action="store_true", help="leave out tests in a browser")


def pytest_configure(config):
    config.addinivalue_line("filterwarnings", "error::plumbing.waiting.WaitsInTransaction")
    if stale := why_stale(ROOT / "static"):
        raise pytest.UsageError(stale)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    def belongs(item):
        if config.getoption("quick") and is_slow(item):
            return False
        if config.getoption("no_browser") and is_in_browser(item):
            return False
        only = item.get_closest_marker("postgres_only")
        return (only or item.get_closest_marker("postgres_too")) if ON_POSTGRES else not only

    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = filter(belongs, items)
    for item in items:
        item.own_name = item.nodeid  # to which xdist adds its group
        item.runtest = partial(with_room, item.runtest)
    if config.getoption("loadgroup", False):
        share_out(items, is_slow, is_in_browser)


def pytest_collection_finish():
    # Or each collection of garbage walks every module and every test.
    gc.freeze()
    gc.set_threshold(20_000)


def is_slow(item):
    return item.get_closest_marker("slow") or SLOW_FIXTURES & set(item.fixturenames)


def is_in_browser(item):
    return BROWSER_FIXTURES & set(item.fixturenames)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))


def fail_if_skipped_in_ci(report):
    if report.skipped and os.environ.get("CI") == "true" and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"With CI=true no test may be left out. {report.longrepr[2]}"
    return report
