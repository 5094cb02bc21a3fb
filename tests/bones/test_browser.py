"""Bones in a real browser."""

import re
import secrets

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.rules.moves import Bank
from games.table import write_position
from tests.bones.tables import after, from_start, keep, opened
from tests.games import browsing
from tests.games.remote import create_game

# Taking all that scores and banking when allowed, unless all five scored, ends it in 86 moves.
SHORT_GAME = f"{1954:064x}"
ROLL, BANK = '[data-move="roll"]', '#bank[data-move="bank"]'
NEAR_555 = after("15236", ana=opened(545), bob=opened(300))


@pytest.fixture
def ana(site):
    return site.make_user(f"ANA_{secrets.token_hex(2).upper()}")


def game_at(site, owner, other, position):
    game = create_game(site, owner, other, kind="bones")
    site.shell(f"""
        from games.models import Game
        state = {write_position(position)!r}
        Game.objects.filter(pk={game}).update(seed={SHORT_GAME!r}, state=state)
    """)
    return f"/games/{game}/"


def die(page, slot):
    return page.locator(f'[data-slot="{slot}"]')


def dock_height(page):
    return page.locator(".dock").bounding_box()["height"]


def next_control(page):
    return page.evaluate("""() => {
        const find = (selector) => document.querySelector(selector);
        if (!find('[data-slot][aria-pressed="true"]') && find("#take:enabled")) return "#take";
        const loose = find('[data-slot][aria-pressed="false"]:enabled');
        return loose && find("#bank:enabled") ? "#bank" : "#roll";
    }""")


def test_two_users_play_a_live_game_to_its_end(site, new_page, ana):
    bob = site.make_user(ana.username.replace("ANA", "BOB"))
    url = game_at(site, ana, bob, from_start())
    pages = [
        new_page(width, user, reduced_motion="reduce") for width, user in [(360, ana), (1280, bob)]
    ]
    for page in pages:
        page.goto(f"{url}live/")
        browsing.connected(page)
    heights, announced = set(), [set(), set()]
    for version in range(1, 87):
        heights.add(dock_height(pages[0]))
        mover = pages[int(pages[0].locator("#status").get_attribute("data-turn"))]
        browsing.press(mover, next_control(mover))
        for page, heard in zip(pages, announced, strict=True):
            browsing.reach(page, version)
            heard.add(page.locator("#announcer").text_content())
    for page, heard, winner in zip(pages, announced, ("Bob", "You"), strict=True):
        expect(page.locator("#result h2")).to_have_text(re.compile(f"{winner}.* won!"))
        assert browsing.totals(page) == [220, 1000]
        for event in ("begin", "Bust!", "Trousers!", "All five score", "On the tank!"):
            assert any(event in text for text in heard), event
    assert len(heights) == 1
    assert dock_height(pages[0]) < min(heights) / 2


class SlowLine:
    """Holds back what a page sends on its socket until it is released."""

    def __init__(self, page):
        self.held = None
        page.route_web_socket("**/ws/**", self._connect)

    def _connect(self, socket):
        self.server = socket.connect_to_server()
        socket.on_message(self._send)

    def _send(self, message):
        if self.held is None:
            self.server.send(message)
        else:
            self.held.append(message)

    def hold(self):
        self.held = []

    def release(self):
        held, self.held = self.held, None
        for message in held:
            self.server.send(message)


def test_on_a_slow_line_bank_follows_the_dice_at_once_but_never_onto_555(site, new_page, ana):
    page = new_page(360, ana)
    line = SlowLine(page)
    page.goto(game_at(site, ana, "Guest", NEAR_555) + "live/")
    browsing.connected(page)
    browsing.press(page, '[data-slot="1"]')
    line.hold()
    for key in "12b":  # from the 5 alone to the 1 alone, which makes 555
        page.keyboard.press(key)
    expect(page.locator(BANK)).to_be_disabled()
    expect(page.locator(ROLL)).to_be_enabled()
    die(page, 1).click()
    page.locator(BANK).click()
    assert browsing.version(page) == 1
    line.release()
    expect(page.locator('[data-total="0"]')).to_have_text("560")


def test_on_a_slow_line_a_roll_right_behind_a_kept_die_is_not_lost(site, new_page, ana):
    page = new_page(360, ana)
    line = SlowLine(page)
    page.goto(game_at(site, ana, "Guest", after("15236")) + "live/")
    browsing.connected(page)
    line.hold()
    for key in "1r":
        page.keyboard.press(key)
    assert browsing.version(page) == 0
    line.release()
    expect(page.locator("#dice")).to_have_attribute("data-throw", "0:1:2")


def test_no_tap_or_key_on_bank_lands_on_555_until_the_question_is_answered(site, new_page, ana):
    page = new_page(360, ana)
    page.goto(game_at(site, ana, "Guest", NEAR_555) + "live/")
    browsing.connected(page)
    browsing.press(page, '[data-slot="0"]')
    assert Axe().run(page).violations_count == 0
    for key in ("b", "b", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#trap")).to_be_hidden()
    page.locator(BANK).dblclick()
    page.keyboard.press("Escape")
    page.locator(BANK).click()
    assert Axe().run(page).violations_count == 0
    assert (browsing.version(page), browsing.totals(page)) == (1, [545, 300])
    page.get_by_role("button", name="Bank, and drop to 0").click()
    expect(page.locator("#latest-0")).to_contain_text("555!")
    assert browsing.totals(page) == [0, 300]
    expect(page.locator("#trap")).to_be_hidden()


def test_a_local_game_is_played_without_javascript(site, new_page, ana):
    page = new_page(360, ana, java_script_enabled=False)
    page.goto(game_at(site, ana, "Guest", after("11123", ana=opened(525))) + "local/")
    for slot in (0, 1, 2):
        die(page, slot).click()
        expect(die(page, slot)).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="As single dice: 30").click()
    expect(page.locator("#status")).to_contain_text("555")
    page.locator(BANK).click()
    page.get_by_role("button", name="Bank, and drop to 0").click()
    expect(page.locator('[data-total="0"]')).to_have_text("0")
    page.locator(ROLL).click()
    expect(page.locator("#dice")).to_have_attribute("data-throw", "1:1:1")


def test_the_essentials_fit_a_small_phone_and_an_event_goes_with_its_dice(site, new_page, ana):
    hundred = ("11123", keep(0, 1, 2))
    position = after(*hundred, Bank(), "23466", *hundred, "33")
    page = new_page(360, ana, viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    page.goto(game_at(site, ana, "Guest", position) + "live/")
    browsing.connected(page)
    page.locator(ROLL).focus()
    for part in ("#players", "#track", "#latest-0", "#latest-1", "#dice", ROLL, BANK):
        assert browsing.is_topmost(page.locator(part)), part
    assert not browsing.scrolls_sideways(page)
    assert Axe().run(page).violations_count == 0
    expect(page.locator("#flash")).to_have_text("Trousers!")
    browsing.roll(page)
    expect(page.locator("#flash")).to_be_hidden()
