"""No banner, question or preview lies over a name, a total, a box or the way out."""

import pytest
from playwright.sync_api import expect

from tests.browsers.test_taps import FIVE_ALIKE_FIRST
from tests.games.browsing import connected, is_topmost, pass_on, roll_and_choose
from tests.games.remote import Socket, create_game

SCREENS = [(360, 640), (1280, 720)]
# By their places and not by a tap, since a banner may let taps through.
LYING_UNDER = """(banner) => {
    const over = banner.getBoundingClientRect();
    const wanted = "[data-total], [data-box], .name, bdi, #next, .peek b, .die, a, button, th";
    return [...document.querySelectorAll(wanted)].filter((each) => {
        const { left, right, top, bottom } = each.getBoundingClientRect();
        const across = Math.min(right, over.right) - Math.max(left, over.left);
        const down = Math.min(bottom, over.bottom) - Math.max(top, over.top);
        const isMeantToShow = each.checkVisibility({ visibilityProperty: true })
            && getComputedStyle(each.closest(".status") ?? each).clipPath === "none";
        return across > 1 && down > 1 && isMeantToShow && !banner.contains(each);
    }).map((each) => each.outerHTML.slice(0, 80));
}"""


def assert_covers_nothing(page, selector):
    banner = page.locator(selector)
    expect(banner).to_be_in_viewport(ratio=0.99)
    assert banner.bounding_box()["height"] > 20
    assert banner.evaluate(LYING_UNDER) == []


@pytest.fixture(params=SCREENS, ids=str)
def page(request, site, new_page):
    width, height = request.param
    viewport = {"width": width, "height": height}
    site.make_user("ANA"), site.make_user("BOB", name="Grand-mère Joséphine")
    return new_page(user="ANA", viewport=viewport, locale="fr", reduced_motion="reduce")


def test_news_at_a_table_covers_nothing(site, page):
    game = create_game(site, "ANA", "BOB")
    site.shell(f"Game.objects.update(seed={FIVE_ALIKE_FIRST!r})")
    page.clock.install()
    page.goto(f"/games/{game}/live/")
    connected(page)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    page.click("#roll")
    assert_covers_nothing(page, ".moment")
    page.clock.run_for(2500)

    if page.viewport_size["width"] < 600:
        bob = Socket.at_table(site, game, "BOB")
        bob.send({"type": "chat", "id": "1", "text": "Bravo ! " * 12})
        assert_covers_nothing(page, ".glimpse")
        page.click("#chat-toggle")
        assert_covers_nothing(page, ".glimpse")
        assert is_topmost(page.locator("#chat-close"))
        page.click("#chat-close")
    page.clock.resume()

    page.goto("/demo/")
    page.context.set_offline(True)
    assert_covers_nothing(page, "#offline")
    page.click("#roll")
    assert_covers_nothing(page, "#problem")
    page.context.set_offline(False)
    page.goto(f"/games/{game}/live/")
    connected(page)
    site.kill()
    expect(page.locator("#connection")).to_have_attribute("data-state", "lost")
    assert_covers_nothing(page, "#connection")


def test_questions_and_a_deleted_tables_notice_cover_nothing(site, page):
    page.add_init_script("Object.defineProperty(Notification, 'permission', { value: 'default' })")
    for kind, options in ("bones", {}), ("quick", {"together": 1}), ("quick", {}):
        game = create_game(site, "BOB", "ANA", kind=kind, **options)
        page.goto(f"/games/{game}/live/")
        if options:
            site.shell(f"""
                from tests.reminders.phones import take_turn
                take_turn({game}, User.objects.get(username="ANA"), 1)
            """)
        dice = page.locator("#dice").bounding_box()
        assert_covers_nothing(page, "#notice-question")
        assert options or abs(page.locator("#dice").bounding_box()["y"] - dice["y"]) <= 1
    site.shell(f"""
        from games.seats import ways_out
        ways_out.delete({game}, User.objects.get(username="BOB"))
    """)
    assert_covers_nothing(page, "#problem")
    assert is_topmost(page.locator("#way-out"))

    game = create_game(site, "ANA", "BOB", kind="yams", clock=120)
    page.goto(f"/games/{game}/live/")
    roll_and_choose(page), pass_on(page)
    page.locator('#remedies [formaction$="pause/"]').click()
    page.evaluate("scrollTo(0, 0)")
    assert_covers_nothing(page, "#prompt")
