"""A page that stays open while the site is upgraded."""

import json
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.games.browsing import connected, faces, reach, roll
from tests.games.remote import create_game
from tests.support.release import (
    THIS_RELEASE,
    MissingHistory,
    build_of,
    release_before,
    tables_of_the_release,
)
from tests.support.site import Site


def test_an_unknown_part_reloads_the_page_with_its_taps_and_its_draft(site, new_page):
    ana = site.make_user("ANA")
    page = new_page(user=ana, service_workers="block")
    routes, losing_moves = [], []

    def attach(route):
        server = route.connect_to_server()
        route.on_message(lambda text: losing_moves or server.send(text))
        routes.append(route)

    page.route_web_socket(re.compile("/ws/"), attach)
    page.goto(f"/games/{create_game(site, ana, site.make_user('BOB'))}/live/")
    connected(page)
    roll(page)
    page.fill('[name="message"]', "Half a thou")
    # Two taps in the instant between the reload's start and the page's end.
    page.evaluate("""() => {
        window.isOld = true;
        addEventListener("beforeunload", () => {
            for (const slot of [0, 3]) document.querySelector(`[data-slot="${slot}"]`).click();
        });
    }""")
    losing_moves.append(True)
    parts = {"from-the-future": '<p id="from-the-future"></p>'}
    update = {"type": "table", "since": None, "version": 1, "revision": 0, "parts": parts}
    with page.expect_navigation():
        routes[0].send(json.dumps(update))
    losing_moves.clear()
    reach(page, 3)
    kept = page.locator('[data-slot][aria-pressed="true"]')
    assert kept.evaluate_all("dice => dice.map(die => die.dataset.slot)") == ["0", "3"]
    page.keyboard.type("ght, rather")
    expect(page.locator('[name="message"]')).to_have_value("Half a thought, rather")


def test_a_table_without_a_socket_learns_of_another_build_from_an_answer(site, new_page):
    page = new_page(service_workers="block")
    page.goto("/demo/")
    roll(page)
    page.evaluate("window.isOld = true")

    def upgraded(route):
        answer = route.fetch()
        assert answer.headers["yams-build"] == page.get_attribute("html", "data-build")
        route.fulfill(response=answer, headers=answer.headers | {"yams-build": "next"})

    page.route("**/demo/", upgraded, times=1)
    with page.expect_navigation():
        page.click('[data-slot="0"]')
    assert page.evaluate("window.isOld") is None
    reach(page, 2)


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


def test_a_table_of_the_release_before_reloads_and_loses_no_tap_and_no_word(old_site, new_page):
    [table] = tables_of_the_release(old_site, 1)
    live, demo = new_page(base_url=old_site.url), new_page(base_url=old_site.url)
    session = {"name": "yams_session", "value": table["sessions"][0], "url": old_site.url}
    live.context.add_cookies([session])
    live.goto(f"/games/{table['games'][0][0]}/live/")
    connected(live)
    demo.goto("/demo/")
    roll(demo)
    thrown = faces(demo)
    old, new = live.get_attribute("html", "data-build"), build_of(THIS_RELEASE)
    assert old != new

    old_site.stop()
    for page, control in (live, '[data-move="roll"]'), (demo, '[data-slot="0"]'):
        expect(page.locator("html")).to_have_attribute("data-build", old)
        page.click(control)
    for line in "Is it down?", "Hello?":
        live.fill('[name="message"]', line)
        live.press('[name="message"]', "Enter")
    live.fill('[name="message"]', "Half a tho")
    old_site.program = THIS_RELEASE
    old_site.start()

    for page, version in (live, 1), (demo, 2):
        expect(page.locator("html")).to_have_attribute("data-build", new)
        reach(page, version)
    assert faces(demo) == thrown
    connected(live)
    expect(live.locator("#chat-log bdi")).to_contain_text(["Is it down?", "Hello?"])
    expect(live.locator('[name="message"]')).to_have_value("Half a tho")
    roll(live)
