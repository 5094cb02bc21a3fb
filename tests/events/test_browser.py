"""An event from its form to its podium: the host's phone, a guest's, and a television."""

import re

from playwright.sync_api import expect

from tests.games.browsing import connected, is_topmost, pass_on, roll_and_choose
from tests.test_every_page import inspect
from tests.tv.test_browser import SMALLEST_TEXT

__all__ = ["inspect"]

PHONE = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}


def play_turns(page, turns):
    for _ in range(turns):
        roll_and_choose(page), pass_on(page)


def test_an_evening_needs_no_reload_on_any_screen(site, new_page, inspect):
    host, gran = new_page(user=site.make_user("ANA"), **PHONE), new_page(**PHONE)
    television = new_page(viewport={"width": 1920, "height": 1080}, reduced_motion="reduce")
    host.goto("/games/")
    host.click('a[href="/events/"]')
    host.click("text=Other sheets")
    host.check("[value=junior]")
    host.fill("#rounds", "2")
    host.click("text=Show the code")
    code = host.inner_text("[data-code]")
    television.goto(f"/tv/?code={code}")
    expect(television.locator(".qr svg")).to_be_visible()
    gran.goto(f"/join/{code}/")
    gran.fill("#name", "Gran")
    gran.press("#name", "Enter")
    expect(television.locator("#arrivals")).to_have_text("Gran")
    host.click("text=I want to play too")
    expect(gran.locator("#event")).to_contain_text("2 players")
    inspect(host)

    host.click("[data-start]")
    connected(gran), connected(host)
    assert is_topmost(gran.locator('[data-move="roll"]'))
    expect(gran.locator("#event .own")).to_be_in_viewport()
    expect(gran.locator("#countdown")).to_have_text(re.compile(r"4:\d\d"))
    play_turns(gran, 6)
    expect(gran.locator("#event")).to_contain_text("Finished: 1 of 2")
    expect(television.locator("#slowest")).to_have_text("Ana")
    assert television.evaluate(SMALLEST_TEXT) >= 32
    inspect(television), inspect(gran)

    host.click(".tool >> text=Host")
    host.click("text=Close the round")
    host.click("[name=confirmed]")
    expect(gran.locator("#event")).to_contain_text("Round 1 of 2 is over")
    host.click("[data-start]")
    expect(gran.locator("#table")).to_have_attribute("data-version", "0")
    host.click(".tool >> text=Host")
    host.click("text=End the event")
    host.click("[name=confirmed]")
    expect(television.locator("#podium li")).to_have_count(2)
    expect(gran.locator("#total-prize")).to_contain_text("Gran")
    expect(gran.locator('[data-move="roll"]')).to_be_disabled()
    expect(television.locator(".qr")).to_be_hidden()
    assert television.evaluate("document.body.scrollHeight") == 1080
