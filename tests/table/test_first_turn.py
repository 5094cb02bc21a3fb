"""The prompts of a first turn, in a browser."""

from playwright.sync_api import expect

from tests.bones.test_browser import SHORT_GAME
from tests.games.browsing import press, roll
from tests.table.scenes import JOKER_SEED, stage
from tests.table.test_covers import assert_covers_nothing
from tests.table.test_fit import PHONES


def says(page, words):
    expect(page.locator("#lesson p:visible")).to_contain_text(words)
    assert_covers_nothing(page, "#lesson")


def is_silent(page):
    expect(page.locator("#lesson")).to_be_hidden()


def test_the_first_turn_of_a_sheet_is_taught_once_for_every_sheet(site, new_page):
    ana = site.make_user("ANA")
    page = new_page(360, ana, viewport=PHONES[0], reduced_motion="reduce")
    page.goto(stage(ana, "Zoë", kind="quick", seed="5eed" * 16) + "local/")
    says(page, "Tap Roll.")
    page.click("#dice")
    says(page, "Tap dice to keep them.")
    press(page, "[data-slot]")
    says(page, "Roll again, or tap a box.")
    roll(page), roll(page)
    says(page, "Tap a box.")
    press(page, '[data-box="any:HV"]')
    is_silent(page)
    expect(page.locator("#status")).to_contain_text("No points yet.")
    press(page, '[data-box="any:N6"]')
    says(page, "Now tap Confirm.")
    press(page, "#confirm")
    is_silent(page)

    page.goto(stage(ana, "Zoë", kind="yams", seed=JOKER_SEED) + "local/")
    roll(page)
    is_silent(page)
    page.click("#b0-ordered\\:N4")
    expect(page.get_by_role("dialog", name="Ordered")).to_contain_text("from the top down")
    page.keyboard.press("Escape")
    for is_new in (True, False):
        press(page, '.zero[data-box="any:SL"]')
        says(page, "That box pays 0.") if is_new else is_silent(page)
        press(page, "#confirm"), roll(page)


def test_a_bonus_that_goes_out_of_reach_is_explained(site, new_page):
    ana = site.make_user("ANA")
    page = new_page(360, ana, viewport=PHONES[0], reduced_motion="reduce")
    sheet = {"columns": [{"id": "any", "fill": "any"}], "bonus": {"at": 105, "points": 10}}
    page.goto(stage(ana, "Zoë", sheet=sheet, seed=JOKER_SEED) + "local/")
    for _seat in range(2):
        roll(page), press(page, '[data-box="any:N6"]:enabled'), press(page, "#confirm")
    says(page, "A bonus is out of reach.")


def test_all_at_once_the_prompts_can_be_skipped_and_asked_for_again(site, new_page):
    ana = site.make_user("ANA")
    page = new_page(user=ana, reduced_motion="reduce")
    page.goto(stage(ana, site.make_user("BOB"), kind="balkan", together=1) + "live/")
    roll(page)
    says(page, "Tap dice to keep them.")
    page.get_by_role("button", name="Skip", exact=True).click()
    is_silent(page)
    page.reload()
    press(page, '[data-box^="any:N"]')
    is_silent(page)
    page.get_by_role("button", name="Teach me again").click()
    says(page, "Confirm")


def test_bones_is_taught_until_the_first_chance_to_bank(site, new_page):
    ana = site.make_user("ANA")
    page = new_page(360, ana, viewport=PHONES[0], reduced_motion="reduce")
    page.goto(stage(ana, "Zoë", kind="bones", seed=SHORT_GAME) + "local/")
    told = []
    while not page.locator("#bank:enabled").count():
        told += page.locator("#lesson b:visible").all_inner_texts()
        press(page, "#take" if page.locator("#take:enabled:has-text('all')").count() else "#roll")
    assert [*dict.fromkeys(told)][:3] == [
        "Roll to see who begins.",
        "Tap Roll.",
        "Tap the dice with a star.",
    ]
    says(page, "Bank to keep your points.")
    press(page, "#bank")
    is_silent(page)
    page.reload()
    roll(page)
    is_silent(page)
