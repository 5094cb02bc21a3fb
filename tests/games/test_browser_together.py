"""All at once, and against the clock, in a real browser."""

from playwright.sync_api import expect

from tests.games.browsing import connected, faces, is_topmost, scrolls_sideways
from tests.games.remote import create_game

PHONE = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}
# Quicker than any answer, and while the other page's moves come in between.
WHOLE_TURN = """() => {
    const tap = (selector) => document.querySelector(selector).dispatchEvent(
        new MouseEvent("click", { bubbles: true, cancelable: true }));
    for (const selector of ['[data-slot="1"]', "#roll", "[data-box]", "#confirm"]) tap(selector);
}"""


def test_two_phones_play_a_game_round_by_round_and_check_its_dice(site, new_page):
    users = site.make_user("ANA"), site.make_user("BOB")
    game = create_game(site, *users, kind="quick", together=1)
    pages = ana, bob = [new_page(user=user, **PHONE) for user in users]
    for page in pages:
        page.goto(f"/games/{game}/live/")
        connected(page)
    for number in range(13):
        for page in pages:
            expect(page.locator(".sheet.looked-at .round b")).to_have_text(str(number + 1))
            page.click("#roll:enabled")
        for page in pages:
            page.wait_for_selector("[data-slot]:enabled")
        if number == 0:
            ana.click("#player-1")
            dice = ana.locator("#peek-1 .die:visible")
            expect(dice).to_have_class([f"die f{face}" for face in faces(bob)])
            ana.click("#player-0")
            assert is_topmost(ana.locator("#roll"))
            assert is_topmost(ana.locator('[data-box="any:HV"]'))
            assert not scrolls_sideways(ana)
        for page in pages:
            page.evaluate(WHOLE_TURN)
    for page in pages:
        expect(page.locator("#result")).to_be_visible()
        expect(page.locator("#problem")).to_have_text("")
    ana.goto(f"/games/{game}/check/")
    expect(ana.locator("#check")).to_have_attribute("data-verdict", "passed")
    expect(ana.locator("#verdict")).to_contain_text(f"Dice checked: {2 * 13 * 9}.")


def test_the_clock_runs_down_and_the_server_ends_the_turn(site, new_page):
    user = site.make_user("CLEO")
    page = new_page(user=user, **PHONE)
    page.goto(f"/games/{create_game(site, user, 'Zoë', kind='quick', clock=10)}/live/")
    page.get_by_role("button", name="Pause the clock").click()
    expect(page.locator("#clock")).to_have_attribute("aria-label", "The clock is paused.")
    page.evaluate("document.body.click()")  # or the next press would be a double tap
    page.get_by_role("button", name="Restart the clock").click()
    page.wait_for_selector("#clock.own.low")
    page.wait_for_selector("#sheet-0 [data-stand-in]", state="attached")
    expect(page.locator("#status")).to_contain_text("Zoë’s turn")
