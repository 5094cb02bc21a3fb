"""Taps, keys, sound and the wake lock, as an iPhone on a slow line has them."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.games.browsing import connected, faces, is_topmost, press, reach, roll, totals, version
from tests.games.remote import Socket, create_game
from tests.study.finishing import begin_on

PHONE = {"viewport": {"width": 360, "height": 640}, "service_workers": "block"}
FIVE_ALIKE_FIRST = f"{403:064x}"
KEPT = '[data-slot][aria-pressed="true"]'
PENCILLED = '[data-box][aria-pressed="true"]'
# Two clicks numbered 1 and stamped 200 ms apart, the second after the first is answered.
DOUBLE_TAP = """async (button) => {
    const tap = (at) => {
        const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
        button.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: at }));
    };
    const start = performance.now();
    tap(start);
    while (document.querySelector(window.unanswered)) await new Promise(requestAnimationFrame);
    tap(start + 200);
}"""
# Both are granted only while a tap is being handled.
IPHONE = """
    delete AbortSignal.timeout;
    const inTap = () => window.event?.isTrusted && window.event.type === "click";
    window.locks = [];
    WakeLock.prototype.request = async () => {
        if (!inTap()) throw new DOMException("", "NotAllowedError");
        return locks[locks.push({ released: false }) - 1];
    };
    window.audio = "suspended";
    Object.defineProperty(AudioContext.prototype, "state", { get: () => audio });
    AudioContext.prototype.resume = async () => inTap() && (window.audio = "running");
    window.tones = 0;
    OscillatorNode.prototype.start = () => (window.tones += audio === "running");
    OscillatorNode.prototype.stop = () => {};
"""


class SlowLine:
    """Holds back what a page sends on its socket."""

    def __init__(self, page):
        self.held = None
        page.route_web_socket(re.compile("/ws/"), self._attach)

    def _attach(self, route):
        self.server = route.connect_to_server()
        route.on_message(self._send)

    def _send(self, text):
        if self.held is None:
            self.server.send(text)
        else:
            self.held.append(text)

    def release(self, **changes):
        held, self.held = self.held, None
        for text in held:
            self.server.send(json.dumps(json.loads(text) | changes))


@pytest.fixture
def ana(site):
    return site.make_user("ANA")


def test_a_double_tap_rolls_once_and_a_hint_stays_while_dice_are_kept(site, new_page):
    page = new_page(**PHONE)
    page.goto("/demo/")
    page.evaluate("unanswered = '[data-pending]'")
    page.locator("#roll").evaluate(DOUBLE_TAP)
    page.evaluate("unanswered = '#advice[hidden]'")
    page.locator("#hint").evaluate(DOUBLE_TAP)
    hint = page.locator("#advice")
    expect(hint.locator("li")).to_have_count(3)
    assert version(page) == 1

    press(page, '[data-slot="0"]')
    expect(hint).to_be_visible()
    for box in page.locator("[data-box]:enabled").all():
        assert is_topmost(box), box.get_attribute("data-box")
    assert is_topmost(hint.locator(".reason"))
    roll(page)
    expect(hint).to_be_hidden()
    page.keyboard.press("h")
    expect(hint).to_be_visible()
    press(page, '[data-box="any:HV"]')
    expect(hint).to_be_hidden()


def test_taps_show_before_the_answer_wait_their_turn_and_yield_to_a_refusal(site, new_page, ana):
    page = new_page(user=ana, **PHONE)
    line = SlowLine(page)
    page.goto(f"/games/{create_game(site, ana, 'Zoë')}/live/")
    connected(page)
    roll(page)

    line.held = []
    page.click('[data-slot="2"]')
    page.click('[data-box="any:LV"]')
    expect(page.locator(KEPT)).to_have_attribute("data-slot", "2")
    expect(page.locator(PENCILLED)).to_have_attribute("data-box", "any:LV")
    line.release(version=0)
    expect(page.locator("#problem")).to_be_visible()
    expect(page.locator(f"{KEPT}, {PENCILLED}")).to_have_count(0)
    expect(page.locator("#confirm")).to_be_disabled()

    face = faces(page)[0]
    box, points = f"any:N{face}", face * faces(page).count(face)
    line.held = []
    page.click('[data-box="any:LV"]')
    page.click(f'[data-box="{box}"]')
    expect(page.locator(PENCILLED)).to_have_attribute("data-box", box)
    page.click("#confirm")
    page.keyboard.press("r")
    assert version(page) == 1
    line.release()
    reach(page, 5)
    assert totals(page) == [points, 0]
    expect(page.locator("#status")).to_have_attribute("data-turn", "1")


def test_an_iphone_stays_awake_and_chimes_after_a_tap(site, new_page, ana):
    bob = site.make_user("BOB")
    game = create_game(site, ana, bob)
    page = new_page(user=bob, **PHONE)
    page.add_init_script(IPHONE)
    page.goto(f"/games/{game}/live/")
    assert page.evaluate("locks.length") == 0
    page.click('[data-setting="sound"]')
    assert page.evaluate("[locks.length, audio]") == [1, "running"]
    # Hiding the page takes both away.
    page.evaluate("() => { locks[0].released = true; audio = 'interrupted'; }")
    page.click("#status")
    assert page.evaluate("[locks.length, audio, tones]") == [2, "running", 0]
    hers = Socket.at_table(site, game, ana)
    hers.move({"move": "roll"}), hers.reach(1)
    hers.move({"move": "choose", "box": "any:HV"}), hers.reach(2)
    reach(page, 2)
    knocks = page.evaluate("tones")
    hers.move({"move": "pass", "to": 1})
    reach(page, 3)
    assert page.evaluate("tones") > knocks > 0

    page.goto("/demo/")
    roll(page)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_five_alike_gets_a_moment_that_takes_no_tap(site, new_page, ana, motion):
    game = begin_on(site, "yams", ana, "Zoë", options=f"seed={FIVE_ALIKE_FIRST!r}")
    page = new_page(user=ana, reduced_motion=motion, **PHONE)
    page.goto(f"/games/{game}/local/")
    connected(page)
    page.evaluate("""() => new MutationObserver((changes) => {
        window.shown ??= [];
        for (const piece of changes.flatMap((change) => [...change.addedNodes])) {
            if (!piece.matches?.(".moment, .cube, .confetti")) continue;
            shown.push([piece.classList[0], getComputedStyle(piece).pointerEvents]);
        }
    }).observe(document.body, { childList: true, subtree: true })""")
    roll(page)
    shown = page.evaluate("shown")
    moving = set() if motion == "reduce" else {"cube", "confetti"}
    assert {kind for kind, _ in shown} == {"moment", *moving}
    assert {events for _, events in shown} <= {"none", ""}  # "" once it is gone
    press(page, '[data-box="any:YM"]')
    expect(page.locator(".moment, .confetti")).to_have_count(0)
    for cube in page.locator(".cube").all():
        expect(cube).not_to_be_in_viewport()
    assert [kind for kind, _ in page.evaluate("shown")].count("moment") == 1
