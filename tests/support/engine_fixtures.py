"""A test that asks for `engine` or `engine_page` runs once in WebKit and once in Firefox."""

import pytest

from tests.support.engines import ENGINES


@pytest.fixture(scope="session", params=ENGINES, ids=lambda engine: engine.__name__.lower())
def engine(request, need):
    for program in request.param.programs:
        need(program)
    with request.param() as browser:
        yield browser


@pytest.fixture
def engine_page(engine, site):
    """Takes `width`, `height`, `language` and `user`. The test fails if a script throws."""
    pages = []

    def open_page(**options):
        pages.append(engine.new_page(site, **options))
        return pages[-1]

    engine.problems.clear()
    yield open_page
    if pages:
        pages[-1].evaluate("null")
    engine.driver.get("about:blank")
    assert not engine.problems, "The browser reported:\n" + "\n".join(engine.problems)
