from playwright.sync_api import expect

from tests.games.browsing import is_topmost, roll, scrolls_sideways
from tests.support import PASSWORD
from tests.test_every_page import inspect  # noqa: F401

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def titles(page):
    return page.locator("#rows .line:not(.removed) > details > summary > b")


def test_a_family_writes_its_sheet_on_a_phone_tries_it_and_saves_it(site, new_page, inspect):  # noqa: F811
    site.make_user("ANA")
    page = new_page(**PHONE, reduced_motion="reduce")
    inspect(page, "/sheets/")
    page.get_by_label("Change American").tap()
    page.wait_for_url("**/edit/")
    page.evaluate("window.sameDocument = true")
    points = page.get_by_label("Points for Full House")
    assert is_topmost(points)
    points.tap()
    page.wait_for_function("() => document.activeElement.selectionStart === 0")
    page.keyboard.type("30")
    page.get_by_label("Remove Chance").tap()
    expect(page.locator('[data-pays="any:FH"]')).to_have_text("30")
    expect(page.locator('[data-pays="any:CH"]')).to_have_count(0)
    page.tap("#turn-4")
    expect(page.locator('[data-pays="any:FH"]')).to_have_text("0")
    assert page.evaluate("window.sameDocument")

    page.tap("#try")
    roll(page)
    page.tap("#to-editor")
    expect(points).to_have_value("30")
    page.evaluate("document.querySelectorAll('details').forEach(fold => (fold.open = true))")
    page.fill("#bonus-at", "0")
    expect(page.locator("#bonus-at-fault")).to_be_visible()
    inspect(page)
    page.fill("#bonus-at", "63")
    page.tap("#keep")
    page.fill("[name=login]", "ana")
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    expect(page.locator(".messages")).to_have_text("“Our rules” is saved.")
    page.get_by_text("Make a link").tap()
    expect(page.locator('[data-pays="any:FH"]')).to_have_text("30")
    inspect(page)
    inspect(page, "/sheets/", "/sheets/balkan/edit/", "/american/")


def test_nothing_typed_or_tapped_is_lost_on_a_slow_or_broken_line(site, new_page):
    page = new_page(**PHONE, locale="fr", service_workers="block")
    page.goto("/sheets/french/edit/")
    held = []
    page.route("**/edit/", lambda route: held.append(route))
    page.tap("#row_K3-remove")
    expect(page.locator("#row_K3-restore")).to_be_visible()
    page.tap("#row_SH-fold > summary")
    page.tap("#row_SH-up")
    page.tap("#row_SH-up")
    page.fill("#row_SH-name", "La grande")
    held.pop().abort()
    page.unroute("**/edit/")
    expect(page.locator("#unsent")).to_be_visible()
    order = ["Bonus", "Carré", "La grande", "Full", "Petite suite"]
    expect(titles(page).nth(2)).to_have_text("La grande")
    assert titles(page).all_text_contents()[:5] == order
    expect(page.locator("#row_SH-name")).to_be_focused()
    expect(page.locator("#unsent")).to_be_hidden()
    assert not scrolls_sideways(page)
    page.reload()
    assert titles(page).all_text_contents()[:5] == order
