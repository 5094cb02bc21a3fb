"""The ready-made sheets and the largest one, played and measured in a browser."""

import random

import pytest
from playwright.sync_api import expect

from games.rules.sheets import READY_MADE
from tests.games.browsing import connected, press, roll, totals
from tests.rules.random_sheets import random_sheet
from tests.table.scenes import GUESTS, JOKER_SEED, LARGEST, stage
from tests.table.test_fit import PHONES, ROLL, SPILLING, faults, move
from tests.test_every_page import inspect

__all__ = ["inspect"]

STATUS_IS_WHOLE = """() => {
    const words = document.querySelector("#status > span");
    const tails = parseFloat(getComputedStyle(words).fontSize) / 4;
    return words.scrollHeight <= words.clientHeight + tails;
}"""
# The open boxes that no run of arrow keys leads to from the first.
UNREACHED = """() => {
    const boxes = [...document.querySelectorAll("[data-box]:enabled")];
    const reached = new Set([boxes[0]]);
    for (const box of reached) {
        for (const way of ["Up", "Down", "Left", "Right"]) {
            box.focus();
            box.dispatchEvent(new KeyboardEvent("keydown", { key: `Arrow${way}`, bubbles: true }));
            reached.add(document.activeElement);
        }
    }
    return boxes.filter((box) => !reached.has(box)).map((box) => box.dataset.box);
}"""


@pytest.fixture
def ana(site):
    return site.make_user("ANA")


@pytest.fixture
def page(ana, new_page):
    return new_page(360, ana, viewport=PHONES[0], reduced_motion="reduce")


def speak(page, language):
    page.context.add_cookies(
        [{"name": "django_language", "value": language, "url": page.url.partition("/games/")[0]}]
    )
    page.reload()
    connected(page)


def check_status(page):
    """The dock is at its fullest with one person and a bot, when it has a hint as well."""
    for language in ("fr", "ro", "en"):
        speak(page, language)
        page.evaluate("document.getElementById('skip-lesson').click()")
        page.evaluate("document.fonts.ready.then(() => null)")
        assert page.evaluate(STATUS_IS_WHOLE), page.inner_text("#status")
        assert page.evaluate(SPILLING) == []


def play_to_the_end(page):
    while not page.locator("#result:visible").count():
        for control in (ROLL, "[data-box]:enabled", "#confirm"):
            move(page, control)


def test_an_american_game_with_a_joker(ana, page, inspect):
    page.goto(stage(ana, "Zoë", kind="american", seed=JOKER_SEED) + "live/")
    for box in ("any:K5", "any:CH"):
        roll(page), press(page, f'[data-box="{box}"]'), press(page, "#confirm")
    roll(page)
    expect(page.locator("[data-box]")).to_have_count(1)
    check_status(page)
    expect(page.locator("#status")).to_contain_text("It must go in its own box, Twos. Plus 100")
    inspect(page)
    press(page, '[data-box="any:N2"]'), press(page, "#confirm")
    assert totals(page)[0] == 160
    play_to_the_end(page)
    expect(page.locator("#b0-extra")).to_contain_text("+")
    assert page.text_content("#b0-TG") == str(totals(page)[0])


def test_a_balkan_game_with_calls(ana, page, inspect):
    page.goto(stage(ana, "@bot:easy", kind="balkan") + "live/")
    roll(page), check_status(page)
    press(page, '[data-box="called:K5"]'), check_status(page)
    expect(page.locator(ROLL)).to_have_text("Call and roll")
    inspect(page)
    roll(page), check_status(page)
    expect(page.locator("[data-box]")).to_have_count(1)

    page.goto(stage(ana, "Zoë", kind="balkan", together=1) + "live/")
    roll(page), press(page, '[data-box="called:N1"]'), press(page, '[data-box="any:N1"]')
    roll(page), check_status(page)
    expect(page.locator('[data-box^="called:"]')).to_have_count(0)
    press(page, '[data-box="up:K5"]'), press(page, "#confirm")
    for _turn in range(71):
        for control in (ROLL, "[data-box]:enabled:not([data-call])", "#confirm"):
            move(page, control)
    roll(page), check_status(page)
    press(page, "[data-slot]")
    expect(page.locator(ROLL)).to_be_disabled()
    press(page, "[data-box]"), roll(page), press(page, "#confirm")
    play_to_the_end(page)
    assert page.text_content("#b1-TG") == str(totals(page)[1])


def test_every_sheet_shows_a_whole_turn_on_a_phone(ana, page):
    tables = [({"kind": name}, 26) for name in READY_MADE] + [({"sheet": LARGEST}, 24)]
    for game, least in tables:
        page.goto(stage(ana, *GUESTS[:3], **game) + "live/")
        roll(page)
        for language in ("fr", "ro", "en"):
            speak(page, language)
            page.evaluate("document.fonts.ready.then(() => null)")
            found = faults(page, "[data-box]", least) + faults(page, f"[data-slot], {ROLL}", 44)
            assert found + page.evaluate(SPILLING) == [], (game, language)


def test_the_arrows_reach_every_open_box_of_any_sheet(ana, page):
    for seed in range(6):
        sheet = random_sheet(random.Random(seed))
        turns = len(sheet["columns"]) * (6 + len(sheet["rows"]))  # half of them
        page.goto(stage(ana, "Zoë", sheet=sheet, turns=turns) + "live/")
        roll(page)
        assert page.evaluate(UNREACHED) == [], sheet
