"""How a table behaves under real fingers and bad networks."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.games.browsing import (
    connected,
    faces,
    is_topmost,
    pass_on,
    press,
    reach,
    roll,
    roll_and_choose,
    scrolls_sideways,
    version,
)
from tests.games.remote import Socket, create_game

KEPT = '[data-slot][aria-pressed="true"]'


@pytest.fixture
def ana(site):
    return site.make_user("ANA")


@pytest.fixture
def bob(site):
    return site.make_user("BOB")


@pytest.fixture
def game(site, ana, bob):
    return create_game(site, ana, bob)


def sit(page, game, mode="live"):
    page.goto(f"/games/{game}/{mode}/")
    connected(page)
    return page


class Wire:
    """Stands between a page and its socket, to hold back or lose what the server says."""

    def __init__(self, page):
        self.held = None
        self.losing = set()
        page.route_web_socket(re.compile("/ws/"), self.attach)

    def attach(self, route):
        self.route = route
        route.connect_to_server().on_message(self.pass_on)

    def pass_on(self, text):
        if self.held is not None:
            self.held.append(text)
        elif json.loads(text)["type"] not in self.losing:
            self.route.send(text)

    def release(self):
        held, self.held = self.held, None
        for text in held:
            self.route.send(text)


def test_quick_taps_show_at_once_and_a_roll_waits_behind_them(new_page, game, ana):
    page = new_page(user=ana)
    wire = Wire(page)
    roll(sit(page, game))
    before = faces(page)
    wire.held = []
    for slot in (0, 1, 2, 1, 4):
        page.click(f'[data-slot="{slot}"]')
    expect(page.locator(KEPT)).to_have_count(3)
    page.click('[data-move="roll"]')
    assert version(page) == 1
    wire.release()
    # One keep was on its way, and the other four merged into one.
    reach(page, 4)
    expect(page.locator(KEPT)).to_have_count(3)
    assert faces(page)[::2] == before[::2]
    expect(page.locator("#problem")).to_be_hidden()


def test_lost_messages_heal_by_themselves(site, new_page, game, ana, bob):
    page = new_page(user=ana)
    wire = Wire(page)
    sit(page, game)
    expect(page.locator("[data-presence=here]")).to_have_count(1)
    wire.losing = {"table", "done", "chat"}
    page.click('[data-move="roll"]')
    his = Socket.at_table(site, game, bob)
    while his.version == 0:
        page.wait_for_timeout(50)
        his.send({"type": "sync"}), his.until("table")
    his.say("Did you get this?")
    page.wait_for_timeout(300)
    wire.losing = set()
    expect(page.locator("#chat-log")).to_contain_text("Did you get this?")
    page.wait_for_selector("#table:not([data-pending])")
    assert version(page) == 1


def test_a_double_click_on_roll_gives_one_roll(site, new_page):
    page = new_page()
    page.goto("/demo/")
    button = page.locator('[data-move="roll"]')
    button.click()
    reach(page, 1)
    # The second click of the pair, arriving after the first was answered.
    button.dispatch_event("click", {"detail": 2})
    press(page, '[data-slot="0"]')
    expect(button).to_contain_text("2 left")


@pytest.mark.parametrize("width", [360, 1280])
def test_a_second_tap_where_the_box_was_inked_skips_nobody(site, new_page, ana, width):
    page = sit(new_page(width, user=ana), create_game(site, ana, "Grandpa", "Ben"), "local")
    roll_and_choose(page)
    place = page.locator('[data-to="1"]').bounding_box()
    pass_on(page)
    page.mouse.click(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)
    roll(page)
    assert version(page) == 4
    expect(page.locator("#status")).to_contain_text("Grandpa’s turn")


def test_killing_the_server_loses_nothing_and_pages_catch_up(site, new_page, game, ana, bob):
    hers, his = sit(new_page(user=ana), game), sit(new_page(user=bob), game)
    roll(hers)
    press(hers, '[data-slot="3"]')
    thrown = faces(hers)
    site.kill()
    expect(his.locator("#connection")).to_have_text("Reconnecting…")
    hers.click('[data-box="any:HV"]')
    site.start()
    reach(his, 3)
    connected(his)
    assert faces(his) == thrown
    expect(his.locator(KEPT)).to_have_count(1)


def test_a_move_disturbs_no_typing_and_the_title_tells_the_turn(new_page, game, ana, bob):
    hers, his = sit(new_page(user=ana), game), sit(new_page(user=bob), game)
    his.click("[name=message]")
    his.keyboard.type("r1 half a thou")
    assert "Your turn" not in his.title()
    roll_and_choose(hers), pass_on(hers)
    expect(his).to_have_title(re.compile("^Your turn!"))
    his.keyboard.type("ght <b>\n")
    expect(hers.locator(".chat-line bdi")).to_have_text("r1 half a thought <b>")
    assert version(his) == 3


def test_a_phone_shows_one_sheet_all_totals_and_an_unread_mark(site, new_page, ana, bob):
    game = create_game(site, ana, bob, *(letter * 19 + "w" for letter in "MWOQGH"))
    page = sit(new_page(360, user=ana), game)
    roll(page)
    expect(page.locator(".sheet:visible")).to_have_id("sheet-0")
    expect(page.locator("[data-total]:visible")).to_have_count(8)
    page.click('[data-look="1"]')
    expect(page.locator(".sheet:visible")).to_have_id("sheet-1")
    assert version(page) == 1
    assert not scrolls_sideways(page)
    assert is_topmost(page.locator('[data-move="roll"]'))
    expect(page.locator("#chat-unread")).to_be_hidden()
    Socket.at_table(site, game, bob).say("Psst")
    expect(page.locator("#chat-unread")).to_be_visible()
    page.click("#chat-toggle")
    expect(page.get_by_text("Psst")).to_be_visible()
    expect(page.locator("#chat-unread")).to_be_hidden()
    page.go_back()
    expect(page.get_by_text("Psst")).to_be_hidden()
    connected(page)
    page.set_viewport_size({"width": 1280, "height": 900})
    expect(page.locator(".sheet:visible")).to_have_count(8)


def test_a_second_live_game_stops_the_first_tab(site, new_page, game, ana, bob):
    first = sit(new_page(user=ana), game)
    sit(first.context.new_page(), create_game(site, ana, bob))
    expect(first.get_by_role("alert")).to_contain_text("another live game")
    expect(first.locator('[data-move="roll"]')).to_be_disabled()


def test_a_local_game_is_played_without_javascript_and_goes_on_live(new_page, game, ana):
    plain = new_page(360, user=ana, java_script_enabled=False)
    plain.goto(f"/games/{game}/local/")
    for done, control in enumerate(
        ('[data-move="roll"]', '[data-box="any:LV"]', '[data-to="1"]', '[data-move="roll"]'), 1
    ):
        plain.click(control)
        reach(plain, done)
    plain.click('[data-slot="1"]')
    reach(plain, 5)
    live = sit(new_page(user=ana), game)
    expect(live.locator(KEPT)).to_have_attribute("data-slot", "1")


def test_a_bot_moves_once_however_many_pages_are_open(site, new_page, ana):
    game = create_game(site, ana, "@bot:strong")
    pages = [sit(new_page(user=ana), game, mode) for mode in ("live", "local")]
    roll_and_choose(pages[0]), pass_on(pages[0])
    for page in pages:
        expect(page.locator("#sheet-1 .ink")).to_have_count(1)
        expect(page.locator('[data-move="roll"]')).to_be_enabled()
        expect(page.locator("#problem")).to_be_hidden()
    assert version(pages[0]) == version(pages[1]) >= 6


@pytest.mark.parametrize(("motion", "tumbling"), [("no-preference", 5), ("reduce", 0)])
def test_dice_tumble_on_the_other_screens_unless_motion_is_reduced(
    site, new_page, game, ana, bob, motion, tumbling
):
    page = sit(new_page(user=bob, reduced_motion=motion), game)
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.tumbled = 0;
        Element.prototype.animate = function (...how) {
            window.tumbled += this.matches(".die");
            return animate.apply(this, how);
        };
    }""")
    Socket.at_table(site, game, ana).move({"move": "roll"})
    reach(page, 1)
    assert page.evaluate("tumbled") == tumbling


def test_sound_is_optional_and_the_screen_stays_awake(site, new_page):
    page = new_page()
    page.add_init_script("""
        window.tones = 0;
        OscillatorNode.prototype.start = () => window.tones++;
        OscillatorNode.prototype.stop = () => {};
        WakeLock.prototype.request = async (kind) => (window.awake = kind);
    """)
    page.goto("/demo/")
    roll(page)
    assert page.evaluate("[tones, awake]") == [0, "screen"]
    page.get_by_role("button", name="Sound").click()
    page.reload()
    roll(page)
    assert page.evaluate("tones") > 0


def test_the_site_installs_and_says_when_it_is_offline(site, new_page):
    page = new_page()
    page.goto("/demo/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert all(page.request.get(icon["src"]).ok for icon in json.loads(manifest["data"])["icons"])
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    page.click('[data-move="roll"]')
    expect(page.get_by_role("alert")).to_contain_text("Your move is kept")
    page.context.set_offline(False)
    reach(page, 1)
    expect(page.get_by_role("alert")).to_be_hidden()
    site.kill()
    page.goto("/games/")
    expect(page.get_by_role("heading")).to_have_text("Offline")
