"""From making a circle to its tables, on a phone, with every page put through axe."""

import re

from playwright.sync_api import expect

from tests.games.browsing import roll_and_choose
from tests.games.remote import finish_yams
from tests.test_every_page import inspect, phone  # noqa: F401
from tests.way_in.steps import press_play


def test_a_family_makes_a_circle_plays_and_sees_its_score(site, phone, inspect):  # noqa: F811
    users = site.make_user("ANA"), site.make_user("WWWWWWWWWWWWWWWWWWWW")
    ana, other = map(phone, users)
    ana.goto("/games/")
    ana.click(".top >> text=CIRCLES")
    ana.fill("#name", "The Pops")
    ana.press("#name", "Enter")
    inspect(other, ana.input_value("[data-link]"))
    other.click("text=Join the circle")
    other.click("text=Quick Yams")
    circle = other.url
    other.click("#play .primary")
    expect(other.locator("#seated li")).to_have_count(2)
    other.get_by_text("More options").click()
    other.get_by_label("In turns").check()
    press_play(other)
    other.wait_for_url("**/games/1/live/")
    finish_yams(site, 1, *users)
    ana.goto("/games/1/live/")
    expect(ana.locator("#tally")).to_contain_text("after 1 game")
    inspect(ana)
    other.goto(circle)
    other.click("text=Open a table")
    other.wait_for_selector("[data-code]")
    inspect(ana, "/circles/", "/circles/1/members/", circle)
    expect(ana.locator("#standings tbody tr")).to_have_count(2)
    expect(ana.locator(".open-now")).to_contain_text("has a table open")
    ana.locator(".record").first.click()
    ana.click('[data-go="last"]')
    ana.wait_for_url("**/replays/1/?move=*")
    inspect(ana)


def test_a_dailys_last_move_brings_the_bot_and_the_circle(site, phone, inspect):  # noqa: F811
    ana = phone(site.make_user("ANA"))
    ana.goto("/")
    ana.get_by_role("link", name="The daily of Quick Yams").click()
    ana.get_by_role("button", name="Play today’s daily").click()
    ana.wait_for_selector("#table")
    site.shell("""
        from circles import membership
        from tests.casual.steps import load, play_out
        membership.create(User.objects.get(), "The Pops")
        play_out(load(1), turns=12)
    """)
    ana.reload()
    roll_and_choose(ana)
    expect(ana.locator(".comparison")).to_have_count(0)
    ana.click('[data-move="pass"]')
    expect(ana.locator("[data-accuracy]")).to_have_text(re.compile(r"^\d+%$"))
    expect(ana.locator(".day-table b")).to_have_text(ana.inner_text("[data-own-total]"))
    inspect(ana)
    bots_total = ana.inner_text("[data-bots-total]")
    ana.click("text=Watch it")
    ana.click('[data-go="last"]')
    expect(ana.locator("#status strong")).to_contain_text(bots_total)
    ana.click("text=Your result")
    inspect(ana)
