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
