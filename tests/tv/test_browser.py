"""A television through a whole evening: arrivals, a game, its ending and the rematch."""

from playwright.sync_api import expect

from tests.test_every_page import inspect

__all__ = ["inspect"]

SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("main *")]
    .filter(each => each.checkVisibility() && each.textContent.trim())
    .map(each => parseFloat(getComputedStyle(each).fontSize)))"""


def test_a_television_follows_an_evening(site, new_page, inspect):
    ana = site.make_user("ANA")
    game_id = int(
        site.shell("""
            from games.seats import lobbies
            from games.table.catalogue import CATALOGUE
            ana = User.objects.get(username="ANA")
            print(lobbies.open_for_a_room(ana, CATALOGUE["quick"]))
        """)
    )
    owner = new_page(360, user=ana, reduced_motion="reduce")
    owner.goto(f"/games/{game_id}/live/")
    television = new_page(viewport={"width": 1920, "height": 1080}, reduced_motion="reduce")
    inspect(television, "/tv/")
    television.fill("[name=code]", owner.inner_text("[data-code]"))
    television.keyboard.press("Enter")
    expect(television.locator(".qr svg")).to_be_visible()
    owner.click("#add-seat summary")
    owner.fill("#guest", "Zoë")
    owner.press("#guest", "Enter")
    expect(television.locator("#arrivals li").last).to_have_text("Zoë")
    inspect(television)

    owner.click("[data-start]")
    owner.click('[data-move="roll"]')
    expect(television.locator(".throw [aria-label]")).to_have_count(5)
    expect(television.locator(".qr")).to_be_hidden()
    assert television.evaluate(SMALLEST_TEXT) >= 32
    assert television.evaluate("document.body.scrollHeight") == 1080
    inspect(television)

    # Another process makes these moves, so only the heartbeat can tell the television.
    site.shell(f"""
        from tests.games.playing import play, resign
        play({game_id}, User.objects.get(username="ANA"), resign(1))
    """)
    expect(television.locator("#result")).to_contain_text("won!")
    inspect(television)
    owner.click("#rematch button")
    expect(television.locator("#top")).to_contain_text("Round 1 of 13")
    owner.click("text=Stop showing on a TV")
    expect(television.locator(".messages")).to_contain_text("no longer shown here")
