"""Tables that the real release before has opened, when this one takes its place."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.games.browsing import connected, reach
from tests.games.remote import Socket
from tests.support.release import THIS_RELEASE, MissingHistory, release_before
from tests.support.site import Site

SEED = """
import benchmarks.seeding as seeding
[table] = seeding.make_tables(1)
print(table["games"][0][0], table["sessions"][0])
"""


@pytest.fixture
def old_site():
    with ExitStack() as running:
        try:
            program = running.enter_context(release_before())
        except MissingHistory as missing:
            pytest.xfail(str(missing))
        site = running.enter_context(Site(program=program))
        yield site
        assert "Traceback" not in site.log(), site.log()


def test_an_open_table_reloads_itself_and_loses_no_tap_and_no_word(old_site, new_page):
    game, session = old_site.run("shell", "-v", "0", "-c", SEED).stdout.split()
    live, demo = new_page(base_url=old_site.url), new_page(base_url=old_site.url)
    live.context.add_cookies([{"name": "sessionid", "value": session, "url": old_site.url}])
    live.goto(f"/games/{game}/live/")
    demo.goto("/demo/")
    connected(live)

    old_site.stop()
    for page in live, demo:
        expect(page.locator("html[data-build]")).to_have_count(0)
        page.click('[data-move="roll"]')
    for line in "Is it down?", "Hello?":
        live.fill('[name="message"]', line)
        live.press('[name="message"]', "Enter")
    live.fill('[name="message"]', "Half a tho")
    old_site.program = THIS_RELEASE
    old_site.start()

    for page in live, demo:
        expect(page.locator("html[data-build]")).to_have_count(1)
        reach(page, 1)
    connected(live)
    expect(live.locator("#chat-log bdi")).to_contain_text(["Is it down?", "Hello?"])
    expect(live.locator('[name="message"]')).to_have_value("Half a tho")

    # A program names no build either.
    program = Socket.at_table(old_site, game, None, session=session, query="?opened=1&language=en")
    assert len(program.parts) > 1
    program.close()
