"""What a device remembers of its player's taste: large text, sorted dice, shaking, and Kids."""

import pytest
from playwright.sync_api import expect

from tests.games.browsing import faces, is_topmost, press, reach, roll, scrolls_sideways, version
from tests.table.scenes import GUESTS, LARGEST, stage
from tests.table.test_browser_sheets import STATUS_IS_WHOLE
from tests.table.test_fit import PHONES, ROLL, SPILLING, faults

# As on an iPhone, which asks its owner only from a tap, and forgets the answer with the page.
IPHONE = """
    window.answer = "granted";
    DeviceMotionEvent.requestPermission = async () => {
        if (!window.event?.isTrusted) throw new DOMException("", "NotAllowedError");
        window.isAllowed = answer === "granted";
        return answer;
    };
    const listen = window.addEventListener;
    window.addEventListener = (type, ...rest) => {
        window.isHeard ||= type === "devicemotion";
        listen(type, ...rest);
    };
"""
JOLT = """async (times) => {
    for (let count = 0; count < times && window.isAllowed; count++) {
        const accelerationIncludingGravity = { x: count % 2 ? 22 : -22, y: 9.8, z: 0 };
        dispatchEvent(new DeviceMotionEvent("devicemotion", { accelerationIncludingGravity }));
        await new Promise((resolve) => setTimeout(resolve, 90));
    }
}"""


@pytest.fixture
def ana(site):
    return site.make_user("ANA")


@pytest.fixture
def page(ana, new_page):
    return new_page(360, ana, viewport=PHONES[0], reduced_motion="reduce")


def test_every_table_can_be_played_with_text_at_twice_the_size(site, ana, page):
    page.goto("/demo/")
    page.get_by_role("button", name="Skip", exact=True).click()
    page.get_by_role("button", name="200%").click()
    page.context.add_cookies([{"name": "django_language", "value": "fr", "url": site.url}])
    tables = [
        stage(ana, *GUESTS[:7], kind="quick"),
        stage(ana, *GUESTS[:2], sheet=LARGEST, together=1),
        stage(ana, GUESTS[0], kind="bones"),
    ]
    for address in ("/demo/", *(f"{table}local/" for table in tables)):
        page.set_viewport_size(PHONES[0])
        page.goto(address)
        roll(page)
        if page.locator("[data-box]").count():
            press(page, '[data-box="any:N6"]')
            assert is_topmost(page.locator('[data-box="any:N6"]')), address
        assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
        for width, height in ((360, 640), (768, 1024), (1280, 720)):
            page.set_viewport_size({"width": width, "height": height})
            controls = f"{ROLL}, #confirm:enabled, #bank, #dice"
            assert faults(page, controls, 44) + page.evaluate(SPILLING) == [], (address, width)
            assert page.evaluate(STATUS_IS_WHOLE), (address, width)


def test_sorted_dice_are_remembered_and_their_keys_count_from_the_left(ana, page):
    def from_the_left():
        dice = page.locator("[data-slot]").all()
        return sorted(dice, key=lambda die: die.bounding_box()["x"])

    page.goto(stage(ana, "Zoë", kind="quick", seed="5eed" * 16) + "local/")
    roll(page)
    assert faces(page) == [6, 1, 2, 5, 4]
    page.get_by_role("button", name="Sort the dice").click()
    page.reload()
    page.keyboard.press("4")
    reach(page, 2)
    assert [die.get_attribute("data-face") for die in from_the_left()] == [*"12456"]
    expect(page.locator('[data-slot][aria-pressed="true"]')).to_have_attribute("data-face", "5")
    page.keyboard.press("1")
    reach(page, 3)
    expect(from_the_left()[0]).to_have_attribute("aria-pressed", "true")


def test_a_shake_rolls_once_after_an_iphone_has_been_asked_from_a_tap(page):
    switch = page.get_by_role("button", name="Shake to roll")
    page.add_init_script(IPHONE)
    page.goto("/demo/")
    page.evaluate("answer = 'denied'")
    switch.click()
    expect(page.locator("#no-motion")).to_be_visible()
    expect(switch).to_have_attribute("aria-pressed", "false")
    page.evaluate("answer = 'granted'")
    switch.click()
    expect(page.locator("#no-motion")).to_be_hidden()

    page.reload()
    expect(switch).to_have_attribute("aria-pressed", "true")
    page.click("#round-0")
    page.wait_for_function("() => window.isHeard")
    page.evaluate(JOLT, 2)
    page.wait_for_timeout(600)
    assert version(page) == 0
    page.evaluate(JOLT, 8)
    reach(page, 1)
    press(page, "[data-box]")
    page.wait_for_timeout(600)
    page.evaluate(JOLT, 6)
    assert version(page) == 2


def test_the_kids_theme_shows_dice_in_place_of_the_rows_names(site, ana, page):
    def row(title):
        link = page.get_by_role("link", name=title, exact=True).first
        dice = link.locator(".die:visible").evaluate_all("dice => dice.map(d => d.className[5])")
        return "".join(dice), link.locator("span").bounding_box()["width"] > 1

    page.goto(stage(ana, "Zoë", kind="yams") + "local/")
    assert (row("Fours"), row("Full House")) == (("4", True), ("", True))
    page.get_by_role("button", name="Kids").click()
    roll(page)
    assert (row("Fours"), row("Full House")) == (("4", False), ("55522", False))
    assert row("Lowest Value") == ("11223", True)
    assert faults(page, "[data-box]", 28) == []
    page.goto(stage(ana, "Zoë", sheet=LARGEST) + "local/")
    assert row("Uncle Bob’s stairway") == ("1234", False)
    assert row("Chance") == ("00000", True)  # it has two
    assert not scrolls_sideways(page)


def test_a_tablet_and_a_desktop_have_large_dice_beside_a_whole_sheet(ana, page):
    for game in ({"kind": "quick"}, {"kind": "balkan", "together": 1}, {"kind": "bones"}):
        page.goto(stage(ana, "Zoë", **game) + "local/")
        expect(page.locator("[data-slot]").first).to_have_css("opacity", "1")
        roll(page)
        for width, height in ((768, 1024), (1280, 720)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.locator("[data-slot]").first.evaluate("die => die.offsetWidth") >= 72, game
            assert faults(page, f"[data-box], #dice, {ROLL}") == [], (game, width)
