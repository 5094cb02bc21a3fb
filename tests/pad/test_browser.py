"""The score pad in a browser."""

from playwright.sync_api import expect

from games.rules.yams import ROWS
from tests.test_every_page import inspect

__all__ = ["inspect"]


def box(page, name, seat=0):
    return page.locator(f'[data-seat="{seat}"][data-box="{name}"]')


def write(page, name, points, seat=0):
    box(page, name, seat).click()
    page.click(f'[data-move="write"][data-points="{points}"]')


def start(page, game, players):
    page.check(f"[name=game][value={game}]")
    page.locator("[name=players]").first.fill(players)
    page.click("main form .primary")


def test_taps_made_offline_outlast_the_page_and_are_sent_on_return(site, new_page, inspect):
    page = new_page(360)
    page.goto("/")
    page.click('a[href="/pad/"]')
    inspect(page)
    start(page, "yams", "Ana, Bob")
    write(page, "any:K4", 62, seat=1)
    expect(page.locator('[data-total="1"]')).to_have_text("62")
    inspect(page)

    context = page.context
    context.set_offline(True)
    expect(box(page, "ordered:N2")).to_be_disabled()
    write(page, "ordered:N1", 3), write(page, "ordered:N2", 8), write(page, "any:K4", 74, seat=1)
    expect(page.locator("#unsent")).to_be_visible()
    box(page, "ordered:N1").click()
    expect(page.locator("#rub-out")).to_be_hidden()
    assert page.locator("[data-points] b").all_inner_texts() == list("012345")
    inspect(page)
    page.close()

    context.set_offline(False)
    page = context.new_page()
    page.goto("/pad/")
    expect(page.locator("[data-total]")).to_have_text(["11", "74"])
    context.set_offline(True)
    box(page, "ordered:N2").click()
    page.click("#rub-out")
    expect(page.locator("#unsent")).to_be_visible()
    context.set_offline(False)
    expect(page.locator("[data-total]")).to_have_text(["3", "74"])
    expect(page.locator("#unsent")).to_be_hidden()


def test_the_page_asks_before_the_last_box(site, new_page, inspect):
    page = new_page(360)
    page.goto("/pad/")
    start(page, "quick", "Ana")
    for row in ROWS[:-2]:
        write(page, f"any:{row}", 0)
    write(page, "any:LV", 10), write(page, "any:HV", 29)
    page.click("text=No, go back")
    expect(box(page, "any:HV")).to_be_empty()
    write(page, "any:HV", 25)
    page.click("#finish")
    expect(page.locator("#result")).to_contain_text("Your score: 15")
    inspect(page)
