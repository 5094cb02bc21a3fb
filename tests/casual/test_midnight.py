"""A daily left open over midnight UTC."""

from playwright.sync_api import expect

MINUTE = 60_000


def test_it_warns_from_midnight_counts_down_and_reloads_at_the_close(site, new_page):
    page = new_page(360)
    page.clock.install()
    page.goto("/lemon/daily/")
    page.get_by_role("button", name="Play today’s daily").click()
    warning = page.locator("#midnight")
    expect(warning.locator("[data-minutes]")).not_to_be_empty()
    to_midnight = 1000 * int(warning.get_attribute("data-midnight-in"))
    if to_midnight > 2 * MINUTE:
        expect(warning).to_be_hidden()
    page.clock.fast_forward(to_midnight + MINUTE // 2)
    expect(warning).to_be_visible()
    expect(warning).to_contain_text("Minutes left: 60")
    page.clock.fast_forward(58 * MINUTE)
    expect(warning).to_contain_text("Minutes left: 2")
    with page.expect_navigation():
        page.clock.fast_forward(2 * MINUTE)


def test_finished_after_midnight_it_offers_the_new_daily(site, new_page):
    page = new_page(360)
    page.clock.install()
    page.goto("/lemon/daily/")
    page.get_by_role("button", name="Play today’s daily").click()
    to_midnight = 1000 * int(page.locator("#midnight").get_attribute("data-midnight-in"))
    site.shell("""
        from games.models import Game
        from tests.casual.steps import load, play_out
        play_out(load(Game.objects.get().pk))
    """)
    page.clock.fast_forward(to_midnight + MINUTE)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#result")).to_be_visible()
    expect(page.get_by_role("link", name="Play today’s daily")).to_be_visible()
    expect(page.get_by_text("A new daily starts at midnight")).to_be_hidden()
