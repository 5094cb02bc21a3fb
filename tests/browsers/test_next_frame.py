"""A tap shows in the next frame, while the server has not even heard of it."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.games.browsing import connected, faces, reach, roll, version
from tests.support import frames
from tests.table.scenes import LARGEST, stage

PHONE = {"viewport": {"width": 360, "height": 640}, "service_workers": "block"}
ALL_SCORE = f"{341:064x}"  # in Bones, the first throw has only ones and fives
ALL_FIVE = frames.spinning(0, 1, 2, 3, 4)
PRESSED = '[data-move][aria-pressed="true"]'
DIMMED = "brightness(0.85)"
CALLS_ONLY = LARGEST | {"columns": [{"id": "any", "fill": "called"}]}
TABLES = {
    "demo": lambda ana: "/demo/",
    "one device": lambda ana: stage(ana, "Zoë") + "local/",
    "live": lambda ana: stage(ana, "Zoë") + "live/",
    "all at once": lambda ana: stage(ana, ana.site.make_user("BOB"), together=1) + "live/",
    "lemon": lambda ana: stage(ana, "Zoë", kind="lemon") + "local/",
    "quick": lambda ana: stage(ana, "Zoë", kind="quick") + "live/",
    "house": lambda ana: stage(ana, "Zoë", sheet=LARGEST) + "live/",
}


class Line:
    """Holds back the moves that a page sends, by socket or by request."""

    def __init__(self, page):
        self.page, self.held = page, None
        page.route_web_socket(re.compile("/ws/"), self._attach)
        page.route("**/demo/", lambda route: self._send(lambda **_: route.continue_()))

    def _attach(self, route):
        self.socket, server = route, route.connect_to_server()
        route.on_message(
            lambda text: self._send(
                lambda **changes: server.send(json.dumps(json.loads(text) | changes))
            )
        )

    def _send(self, deliver):
        if self.held is None:
            deliver()
        else:
            self.held.append(deliver)

    def hold(self):
        self.page.wait_for_selector("#table:not([data-pending])")
        self.page.wait_for_function(f"() => {frames.AT_REST}")
        self.held = []

    def release(self, **changes):
        held, self.held = self.held, None
        for deliver in held:
            deliver(**changes)


@pytest.fixture
def sit(site, new_page):
    def sit(address_for, **options):
        ana = site.make_user("ANA")
        page = new_page(user=ana, **PHONE, **options)
        line = Line(page)
        page.goto(address_for(ana))
        if page.locator("#connection").count():
            connected(page)
        return page, line

    return sit


def frames_until(page, selector, condition):
    page.evaluate(frames.count_frames_until(condition))
    page.click(selector, force=True)
    return page.evaluate("framesToShow")


def frames_to_press(page, selector, state=True):
    return frames_until(page, selector, frames.pressed(selector, state))


def die(slot):
    return f'[data-slot="{slot}"]'


def note_landings(page):
    """Then `landed` lists the faces that the cubes of the next throw come to rest with."""
    page.evaluate("""() => table.addEventListener("table:drawn", () => {
        const landing = [...document.querySelectorAll(".cube")].filter((cube) =>
            cube.getAnimations().some(({ effect }) => effect.getTiming().iterations === 1));
        if (landing.length) window.landed ??= landing.map((cube) => {
            const last = new DOMMatrix(cube.getAnimations()[0].effect.getKeyframes().at(-1)
                .transform.replace("%", "px"));
            const facesUs = (side) => last.multiply(new DOMMatrix(getComputedStyle(side).transform))
                .m33 > 0.99;
            return Number([...cube.children].find(facesUs).className.at(-1));
        });
    })""")


@pytest.mark.parametrize("kind", TABLES)
def test_rolls_keeps_and_the_pencil_show_at_once_however_many_wait(sit, kind):
    page, line = sit(TABLES[kind])
    note_landings(page)
    line.hold()
    assert frames_until(page, "#roll", ALL_FIVE) == 1
    assert page.evaluate("window.landed") is None
    line.release()
    reach(page, 1)
    assert page.evaluate("landed") == faces(page)
    assert page.evaluate(frames.SPINNING) == []

    line.hold()
    first, second = (
        f'[data-box="{box.get_attribute("data-box")}"]'
        for box in page.locator("[data-box]:enabled:not([data-call])").all()[:2]
    )
    assert [frames_to_press(page, each) for each in (die(0), die(3), first, second)] == [1] * 4
    assert frames_to_press(page, die(0), False) == 1
    expect(page.locator(PRESSED)).to_have_count(2)
    assert frames_until(page, "#roll", frames.spinning(0, 1, 2, 4)) == 1
    assert version(page) == 1
    page.evaluate("landed = null")
    line.release()
    page.wait_for_selector("#table:not([data-pending])")
    assert page.evaluate("landed") == [face for slot, face in enumerate(faces(page)) if slot != 3]


def test_a_roll_that_needs_a_call_tumbles_behind_it(sit):
    page, line = sit(lambda ana: stage(ana, "Zoë", sheet=CALLS_ONLY) + "live/")
    roll(page)
    line.hold()
    assert frames_to_press(page, '[data-box="any:N1"]') == 1
    assert frames_until(page, "#roll", ALL_FIVE) == 1
    line.release()
    reach(page, 3)


def test_a_roll_that_is_not_left_does_not_tumble(sit):
    page, line = sit(TABLES["live"])
    for _ in range(3):
        roll(page)
    line.hold()
    assert frames_to_press(page, '[data-box="any:HV"]') == 1
    assert frames_until(page, "#roll", frames.spinning()) == 1


def test_bones_throws_all_five_again_once_all_are_kept(sit):
    page, line = sit(lambda ana: stage(ana, "Zoë", kind="bones", seed=ALL_SCORE) + "local/")
    while not page.locator("#dice .pays:enabled").count():
        roll(page)
    before = version(page)
    line.hold()
    assert frames_to_press(page, die(2)) == 1
    assert frames_until(page, "#take", frames.pressed(die(4))) == 1
    assert frames_until(page, "#roll", ALL_FIVE) == 1
    line.release()
    reach(page, before + 3)


def test_a_refusal_puts_the_dice_back(sit):
    page, line = sit(TABLES["live"])
    roll(page)
    line.hold()
    page.click(die(0))
    assert frames_until(page, "#roll", frames.spinning(1, 2, 3, 4)) == 1
    page.evaluate(f"table.addEventListener('table:idle', () => window.left = {frames.SPINNING})")
    line.release(version=0)
    expect(page.locator("#problem")).to_be_visible()
    assert (page.evaluate("left"), page.locator(PRESSED).count(), version(page)) == ([], 0, 1)


def test_taps_show_while_the_connection_is_lost_and_the_roll_lands_after_it(sit):
    page, line = sit(TABLES["live"])
    roll(page)
    line.hold()
    note_landings(page)
    page.evaluate("dispatchEvent(new Event('offline'))")
    assert frames_to_press(page, die(0)) == 1
    assert frames_until(page, "#roll", frames.spinning(1, 2, 3, 4)) == 1
    page.wait_for_function(f"() => {frames.AT_REST}")  # it does not spin for ever
    expect(page.locator(die(0))).to_have_attribute("aria-pressed", "true")
    line.release()
    reach(page, 3)
    assert page.evaluate("landed") == faces(page)[1:]


def test_with_reduced_motion_the_button_dims_and_nothing_flies(sit):
    page, line = sit(TABLES["live"], reduced_motion="reduce")
    roll(page)
    line.hold()
    assert frames_to_press(page, die(0)) == 1
    assert frames_until(page, "#roll", f"getComputedStyle(roll).filter === '{DIMMED}'") == 1
    line.release()
    reach(page, 3)
    expect(page.locator("#roll")).not_to_have_css("filter", DIMMED)
    expect(page.locator(".cube")).to_have_count(0)
