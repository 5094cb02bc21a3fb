"""Real browsers behind a real Caddy, set up rightly and wrongly."""

import json
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.games.browsing import connected, faces, pass_on, reach, roll, roll_and_choose
from tests.games.remote import create_game
from tests.reminders.test_browser import HIDE, SUBSCRIBE, open_choices
from tests.support import PASSWORD
from tests.support.manual import section
from tests.support.programs import wait_until
from tests.support.proxy import PlainProxy
from tests.support.push_service import SITE_SETTINGS, PushService
from tests.way_in.steps import choose_company, press_play


@pytest.fixture
def new_proxy(need):
    need("caddy")
    with ExitStack() as made:

        def make(*directives):
            made.callback((proxy := PlainProxy(*directives)).close)
            return proxy

        yield make


@pytest.fixture
def phone(new_page):
    def behind(proxy, user=None):
        return new_page(360, user, base_url=proxy.url, ignore_https_errors=True)

    return behind


def send(page, **fields):
    for name, value in fields.items():
        page.fill(f"main [name={name}], #content [name={name}]", value)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_with_no_variable_set_forms_links_and_tables_work_and_the_log_says_what_to_set(
    site, new_proxy, phone
):
    site.make_user("ANA")
    page = phone(proxy := new_proxy().serve(site))
    page.goto("/accounts/login/?next=/")
    send(page, login="ANA", password=PASSWORD)
    assert all(cookie["secure"] for cookie in page.context.cookies())
    choose_company(page, "phones")
    press_play(page)
    expect(page.locator("[data-share]")).to_have_attribute("data-share", re.compile(proxy.url))
    page.goto(f"/games/{create_game(site, 'ANA', 'Guest')}/local/")
    connected(page)
    roll(page)
    assert [site.log().count(f"et YAMS_{name} to") for name in ("SITE_URL", "PROXY_COUNT")] == [
        1,
        1,
    ]


def test_a_proxy_that_hides_the_address_is_named_and_the_visitor_not_blamed(site, new_proxy, phone):
    page = phone(new_proxy("header_up Host {upstream_hostport}").serve(site))
    page.goto("/accounts/login/")
    send(page, login="ANA", password=PASSWORD)
    expect(page.get_by_text("You did nothing wrong")).to_be_visible()
    expect(page.get_by_text("pass the Host header on")).to_be_visible()
    assert "pass the Host header on" in site.log()


def test_without_websockets_a_table_plays_on_and_says_why_it_is_slow(site, new_proxy, phone):
    proxy = new_proxy("header_up -Upgrade").serve(site)
    pages = ana, bob = [phone(proxy, site.make_user(name)) for name in ("ANA", "BOB")]
    game = create_game(site, "ANA", "BOB", kind="quick", auto_turns=True)
    for page in pages:
        page.goto(f"/games/{game}/live/")
        expect(page.locator("#problem")).to_contain_text("blocks websockets")
    roll(ana)
    reach(bob, 1)
    assert faces(bob) == faces(ana)
    assert site.log().count("their websockets do not") == 1

    proxy.stop()
    proxy.directives = []
    proxy.start()
    connected(ana), connected(bob)


def test_the_recipe_for_a_family_that_lives_apart_ends_in_a_push(start_site, new_proxy, phone):
    steps = section("hosting", "For a family that lives apart")
    recipe = dict(re.findall(r"(YAMS_\w+)=(\S+)", steps))
    tunnel = new_proxy()
    site = start_site(**recipe | SITE_SETTINGS | {"YAMS_SITE_URL": tunnel.url})
    host, gran = phone(tunnel.serve(site)), phone(tunnel)

    wait_until(lambda: "Ctrl+C" in site.log(), "the welcome")
    host.goto(re.search(r"open this link:\s+(\S+)", site.log())[1])
    send(host, username="ANA", name="Ana", password1=PASSWORD, password2=PASSWORD)
    host.goto("/admin/accounts/user/add/")
    send(host, username="GRAN", name="Gran")
    gran.goto(host.locator("[data-link]").input_value())
    send(gran, password1=PASSWORD, password2=PASSWORD)

    with PushService() as service:
        device = service.device()
        subscription = json.dumps({"endpoint": device.endpoint, "keys": device.keys})
        gran.add_init_script(SUBSCRIBE.replace("SUBSCRIPTION", f"({subscription})"))
        game = create_game(site, "ANA", "GRAN", kind="quick", auto_turns=True)
        for page in (host, gran):
            page.goto(f"/games/{game}/live/")
            connected(page)
        open_choices(gran).get_by_role("button", name="Notify me on this device").click()
        expect(gran.get_by_text("This device will notify you.")).to_be_visible()
        gran.evaluate(HIDE)
        roll_and_choose(host), pass_on(host)
        push = device.wait_for(1)
    assert (push.notice["title"], push.contact) == (
        "Your turn in Quick Yams",
        "https://family.test",
    )
    assert "WARNING" not in site.log()
