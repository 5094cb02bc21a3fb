"""Each game, the chat and the dice check in WebKit and Firefox, at a phone's size."""

import pytest

from tests.games.remote import Socket, create_game
from tests.study.finishing import begin_on, finish_on

PHONE = {"width": 390, "height": 664}
ROLL = '[data-move="roll"]:enabled'
IN_YAMS = [f"any:N{face}" for face in range(1, 7)]
IN_LEMON_DICE = ["ones", "twos", "threes", "fours", "fives", "sixes"]
# The next thing to do in Bones: take what scores, then bank if allowed, or else roll.
NEXT_IN_BONES = """() => {
    const find = (selector) => document.querySelector(selector);
    if (!find('[data-slot][aria-pressed="true"]') && find("#take:enabled")) return "#take";
    return find('#bank[name="move"]:enabled') ? "#bank" : "#roll";
}"""


def press(page, selector):
    before = page.evaluate("Number(document.querySelector('#table').dataset.version)")
    # With a click elsewhere in between, two quick presses are no double tap.
    page.evaluate("document.body.click()")
    page.click(selector)
    page.wait_for_selector(f'#table:not([data-version="{before}"], [data-pending])')


def read(page, selector, what="textContent"):
    source = f"selector => [...document.querySelectorAll(selector)].map(each => each.{what})"
    return page.evaluate(source, selector)


def totals(page):
    return [int(text) for text in read(page, "[data-total]")]


def play_a_turn(page, upper_boxes):
    """Keeps a die, rolls again and inks that die's upper box. Returns the points due."""
    press(page, ROLL)
    kept = read(page, "[data-slot]", "dataset.face")[1]
    press(page, '[data-slot="1"]')
    assert read(page, '[data-slot][aria-pressed="true"]', "dataset.slot") == ["1"]
    press(page, ROLL)
    faces = read(page, "[data-slot]", "dataset.face")
    assert faces[1] == kept
    press(page, f'[data-box="{upper_boxes[int(kept) - 1]}"]')
    press(page, "#confirm:enabled")
    return int(kept) * faces.count(kept)


def test_the_demo_and_lemon_dice(engine_page):
    page = engine_page(**PHONE)
    page.goto("/demo/")
    points = play_a_turn(page, IN_YAMS)
    assert totals(page) == [points]
    assert not any(read(page, ".without-script", "offsetHeight"))

    page.goto("/lemon/")
    page.click("main form .primary")
    page.wait_for_selector('[data-version="0"]')
    points = play_a_turn(page, IN_LEMON_DICE)
    page.reload()
    assert totals(page)[0] == points


@pytest.fixture
def ana(site):
    return site.make_user("ANA")


def test_a_live_game_with_chat_then_bones_then_the_dice_check(site, engine_page, ana):
    bob = site.make_user("BOB")
    game = create_game(site, ana, bob)
    page = engine_page(**PHONE, user=ana)
    page.goto(f"/games/{game}/live/")
    page.wait_for_function("document.querySelector('#connection').dataset.state === 'connected'")
    his = Socket.at_table(site, game, bob)
    his.say("Good <b>luck</b>")
    page.wait_for_selector("#chat-unread")
    page.click("#chat-toggle")
    page.fill('[name="message"]', "Merci, à toi")
    page.click("#chat-send")
    his.until("chat", where=lambda news: "Merci, à toi" in news["html"])
    page.wait_for_function("!document.querySelector('.chat-line.waiting')")
    assert read(page, ".chat-line bdi") == ["Good <b>luck</b>", "Merci, à toi"]
    page.click("#chat-close")
    points = play_a_turn(page, IN_YAMS)
    assert totals(page) == [points, 0]
    his.reach(5)
    assert his.move({"move": "roll"})["type"] == "done"
    page.wait_for_selector('[data-version="6"]')
    assert "0" not in read(page, "[data-slot]", "dataset.face")
    his.close()

    game = begin_on(site, "bones", ana, "Zoë")
    page.goto(f"/games/{game}/local/")
    while not any(totals(page)):
        press(page, page.evaluate(NEXT_IN_BONES))

    finish_on(site, game)
    page.goto(f"/games/{game}/check/")
    page.wait_for_selector('#check[data-verdict="passed"]')
