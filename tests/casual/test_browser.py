import re
from itertools import pairwise

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.games.browsing import (
    faces,
    is_topmost,
    pass_on,
    press,
    reach,
    roll,
    roll_and_choose,
    scrolls_sideways,
    totals,
    version,
)
from tests.way_in.steps import seat_round_one_device

CONFIRM = '[data-move="pass"]'
SCREENS = [(360, 640), (740, 360), (1280, 720)]
LONG_NAMES = ["W" * 20, "Maximiliana-Theodora", "Ștefănescu Alexandru", "長" * 20]
# Notes each state of the table that the page draws.
WATCH = """() => {
    window.seen = [];
    const table = document.getElementById("table");
    table.addEventListener("table:drawn", () => seen.push({
        version: Number(table.dataset.version),
        at: performance.now(),
        thrown: document.getElementById("dice").dataset.throw,
        kept: table.querySelectorAll('[data-slot][aria-pressed="true"]').length,
        pencilled: table.querySelectorAll('[data-box][aria-pressed="true"]').length,
    }));
}"""


def play_out(site, turns):
    site.shell(f"""
        from tests.casual.steps import load, play_out
        play_out(load(Game.objects.latest("pk").pk), clever=0, turns={turns})
    """)


def violations(page):
    found = Axe().run(page).response["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in found]


def test_four_columns_with_long_names_fit_in_324_px_in_every_language(site, new_page, settings):
    page = new_page(360)
    seat_round_one_device(page, LONG_NAMES)
    play_out(site, turns=56)
    page.reload()
    roll_and_choose(page)
    for language, _name in settings.LANGUAGES:
        page.context.add_cookies([{"name": "django_language", "value": language, "url": site.url}])
        page.reload()
        expect(page.locator("html")).to_have_attribute("lang", language)
        check_that_the_sheet_fits(page)


def check_that_the_sheet_fits(page):
    cells = page.locator("#sheet :is(th, td):visible").evaluate_all(
        """cells => cells.map(cell => ({
            ...cell.getBoundingClientRect().toJSON(), spills: cell.scrollWidth > cell.clientWidth
        }))"""
    )
    assert page.locator("#sheet thead th").count() == 4
    assert max(cell["right"] for cell in cells) - min(cell["left"] for cell in cells) <= 324
    assert page.locator("#sheet").bounding_box()["width"] <= 324
    assert not any(cell["spills"] for cell in cells)
    assert not scrolls_sideways(page)
    box = page.locator("[data-box]").bounding_box()
    assert box["width"] >= 44
    assert box["height"] >= 28


def test_the_confirm_bar_names_the_box_and_nothing_covers_either(site, new_page):
    page = new_page(360)
    page.goto("/lemon/")
    assert violations(page) == []
    page.get_by_role("button", name="Play", exact=True).dblclick()
    reach(page, 0)
    assert site.shell("print(Game.objects.count())") == "1"
    roll(page)
    bar = page.locator(CONFIRM)
    expect(bar).to_be_hidden()
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for box in ["ones", "five-kind", "chance"]:
            press(page, f'[data-box="{box}"]')
            assert is_topmost(page.locator(f'[data-box="{box}"]')), (width, box)
            assert is_topmost(bar), (width, box)
        expect(bar).to_have_text(re.compile(f"^Confirm: {sum(faces(page))} in Chance"))
        for end in ["start", "end"]:
            page.locator("#sheet").evaluate("(e, block) => e.scrollIntoView({ block })", end)
            assert is_topmost(bar), (width, end)
    for theme in ["light", "dark", "kids", "ocean", "sunset"]:
        page.context.add_cookies([{"name": "theme", "value": theme, "url": site.url}])
        page.reload()
        assert violations(page) == [], theme
    page.click("#hint")
    expect(page.locator("#advice")).to_be_visible()
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert is_topmost(bar), width


def test_the_sheet_shows_the_round_and_the_way_to_the_bonus(site, new_page):
    page = new_page(360)
    page.goto("/lemon/daily/")
    site.shell("Contest.objects.update(seed='07' * 32)")
    page.get_by_role("button", name="Play today’s daily").click()
    roll(page)
    face = max(faces(page))
    points = face * faces(page).count(face)
    press(page, f".sheet tr:nth-child({face}) [data-box]")
    pass_on(page)
    expect(page.locator(".round")).to_have_text("Round 2 of 15")
    expect(page.locator(".way")).to_have_text(f"{points}/63")
    assert is_topmost(page.locator(".way"))
    upper = page.get_by_role("row", name=f"Upper {points}", exact=True)
    expect(upper).to_be_hidden()
    page.get_by_role("button", name="Subtotals").click()
    expect(upper).to_be_visible()


def test_a_bots_turn_is_shown_step_by_step_whatever_tabs_and_reloads_do(site, new_page):
    page = new_page()
    page.goto("/lemon/")
    page.get_by_role("button", name="Play", exact=True).click()
    reach(page, 0)
    site.shell("Game.objects.update(seed='07' * 32)")
    page.reload()
    roll_and_choose(page)
    page.evaluate(WATCH)
    pass_on(page)
    page.wait_for_selector('[data-move="roll"]:enabled')
    seen = page.evaluate("seen")
    assert [step["version"] for step in seen] == list(range(3, version(page) + 1))
    _, rolled, kept, rolled_again, *_, chosen, _ = seen
    assert (rolled["thrown"], rolled["kept"]) == ("1:1:1", 0)
    assert (kept["thrown"], kept["kept"] > 0) == ("1:1:1", True)
    assert (rolled_again["thrown"], chosen["pencilled"]) == ("1:1:2", 1)
    assert min(later["at"] - step["at"] for step, later in pairwise(seen)) >= 500

    roll_and_choose(page)
    pass_on(page)
    other = page.context.new_page()
    other.goto("/lemon/")
    page.reload()
    page.get_by_role("button", name="Fast bots").click()
    for tab in (page, other):
        tab.wait_for_selector('[data-move="roll"]:enabled')
    assert (version(page), totals(page)) == (version(other), totals(other))
    # The log is exactly what the bot does when nothing disturbs it.
    undisturbed = site.shell("""
        from games import bots
        from games.rules.game import play, start
        from games.rules.sheets import LEMON
        state, same = start(LEMON, bytes([7] * 32), 2), []
        for row in Move.objects.order_by("number"):
            move = LEMON.read_move(row.data)
            if row.seat == 1:
                same.append(move == bots.next_move("lemon", "beginner", state.position))
            state = play(state, move)
        print(all(same), [sheet.round for sheet in state.position.sheets])
    """)
    assert undisturbed == "True [3, 3]"


def test_a_whole_daily_is_played_by_keyboard_and_its_result_copied(site, new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"], reduced_motion="reduce")
    page.goto("/lemon/daily/")
    page.get_by_role("button", name="Play today’s daily").press("Enter")
    reach(page, 0)
    page.wait_for_load_state()

    def move(*keys):
        before = version(page)
        for key in keys:
            page.keyboard.press(key)
        reach(page, before + 1)

    move("r")
    move("2")
    expect(page.locator('[data-slot="1"]')).to_have_attribute("aria-pressed", "true")
    for _turn in range(15):
        move("r")
        move("s", "ArrowDown", "Enter")
        move("c")
    (total,) = totals(page)
    expect(page.locator("#result")).to_be_focused()
    expect(page.locator("#stats dd")).to_have_text(["1", "0", str(total)])
    page.get_by_role("button", name="Copy the result").press("Enter")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert f": {total} points\n🍋" in page.evaluate("navigator.clipboard.readText()")
    assert violations(page) == []


def test_a_turn_and_a_bots_answer_need_no_script(site, new_page):
    page = new_page(360, java_script_enabled=False)
    seat_round_one_device(page, [])
    for number, selector in enumerate(['[data-move="roll"]', '[data-box="chance"]', CONFIRM], 1):
        page.click(selector)
        reach(page, number)
    assert totals(page)[0] >= 5
    page.get_by_role("link", name="New game").click()
    page.check("[name=with][value=bot]")
    page.get_by_role("button", name="Play", exact=True).click()
    page.get_by_role("button", name="New game").click()
    for number, selector in enumerate(['[data-move="roll"]', '[data-box="chance"]', CONFIRM], 1):
        page.click(selector)
        reach(page, number)
    page.get_by_role("button", name="Continue").click()
    reach(page, 4)
    assert 0 not in faces(page)
