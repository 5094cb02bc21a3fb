"""From making a circle to its table, on a phone, with every page put through axe."""

from playwright.sync_api import expect

from tests.games.remote import finish_yams
from tests.test_every_page import inspect, phone  # noqa: F401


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
    other.click("text=Create game")
    other.wait_for_url("**/games/1/")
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
