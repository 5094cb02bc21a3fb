"""The replay, the review, the puzzles, the hint and the profile's chart in a browser."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.games.browsing import faces, is_topmost, press, roll, scrolls_sideways
from tests.study.finishing import begin_on, finish_on


def is_at(page, move):
    expect(page.locator("#status")).to_have_attribute("data-number", str(move))


def tap(locator):
    """Unlike Playwright's click, a finger does not first scroll towards a sticky dock."""
    box = locator.bounding_box()
    locator.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def is_accessible(page):
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
    assert not scrolls_sideways(page)


def test_a_finished_game_is_reviewed_and_stepped_through(site, new_page):
    ana = site.make_user("ANA")
    game = begin_on(site, "yams", ana)
    finish_on(site, game)
    page = new_page(360, ana, service_workers="block", color_scheme="dark")
    page.goto(f"/games/{game}/review/")
    page.click(".costliest summary")
    link = page.locator(".mistakes a").first
    move = int(link.get_attribute("href").split("=")[1])
    is_accessible(page)
    link.click()
    is_at(page, move)
    is_accessible(page)
    dice = faces(page)

    page.evaluate("window.neverReloaded = true")
    for _ in range(3):
        page.keyboard.press("ArrowLeft")
    is_at(page, move - 3)
    page.keyboard.press("Shift+ArrowRight")
    tap(page.get_by_role("link", name="First move"))
    is_at(page, 0)
    assert faces(page) == [0] * 5
    tap(page.get_by_label("Next turn"))
    expect(page.locator("#status")).to_contain_text("pencilled")
    assert is_topmost(page.locator('[data-box][aria-pressed="true"]'))
    page.keyboard.press("End")
    expect(page.locator("#status")).to_contain_text("Your score")
    expect(page.locator("#cursor")).to_have_attribute("x1", "100%")
    page.locator("#slider").fill(str(move))
    is_at(page, move)
    assert faces(page) == dice
    expect(page).to_have_url(re.compile(rf"\?move={move}$"))
    assert page.evaluate("window.neverReloaded")

    page.route("**/replay/?move=50", lambda route: route.abort(), times=1)
    page.locator("#slider").fill("50")
    expect(page.locator("#problem")).to_contain_text("could not be loaded")
    expect(page.locator("#slider")).to_have_value(str(move))
    page.locator("#slider").fill("50")
    is_at(page, 50)

    page.goto("/profile/?open=progress")
    expect(page.locator("#progress .plot")).to_have_count(2)
    is_accessible(page)
    page.goto(f"/games/{game}/check/")
    expect(page.locator("#evidence")).to_be_visible()
    is_accessible(page)

    plain = new_page(360, ana, java_script_enabled=False)
    plain.goto(f"/games/{game}/replay/")
    plain.get_by_label("Next move").click()
    is_at(plain, 1)
    plain.locator("#slider").press("ArrowRight")
    plain.get_by_role("button", name="Go", exact=True).click()
    is_at(plain, 2)


def test_a_hint_leaves_the_dice_in_place_and_goes_with_the_position(site, new_page):
    page = new_page(360)
    page.goto("/lemon/")
    page.locator("main form .primary").first.click()
    roll(page)
    page.evaluate("scrollTo(0, 0)")
    place = page.locator("#dice").bounding_box()
    tap(page.locator("#hint"))
    expect(page.locator("#advice")).to_contain_text("sets no best score")
    tap(page.get_by_role("button", name="Show the hint"))
    expect(page.locator("#advice li")).to_have_count(3)
    assert page.locator("#dice").bounding_box() == place
    assert is_topmost(page.locator("#dice"))
    assert is_topmost(page.locator("#advice .reason"))
    is_accessible(page)
    press(page, '[data-box="chance"]')
    expect(page.locator("#advice")).to_be_hidden()
    page.click("#hint")
    expect(page.locator("#advice li")).to_have_count(3)
    page.keyboard.press("Escape")
    expect(page.locator("#advice")).to_be_hidden()

    plain = new_page(360, java_script_enabled=False)
    plain.goto("/demo/")
    plain.click("#roll")
    plain.wait_for_selector('[data-version="1"]')
    plain.click("#hint")
    expect(plain.locator(".suggestions li")).to_have_count(3)
    plain.get_by_role("link", name="Back to the table").click()
    expect(plain.locator("[data-version]")).to_have_attribute("data-version", "1")


def test_a_puzzle_fits_a_small_phone_and_is_answered_by_tapping(site, new_page):
    ana = site.make_user("W" * 20)
    yams, bones = begin_on(site, "yams", ana, "Bob"), begin_on(site, "bones", ana, "@easy")
    site.shell(f"""
        from tests.games.playing import ROLL, keep, resign
        from tests.study.finishing import GameStore, finish, make
        make(GameStore({yams}), ROLL, keep(0), ROLL, resign(1))
        finish(GameStore({bones}), moves=40)
        make(GameStore({bones}), resign(0))
    """)
    page = new_page(360, ana, service_workers="block", locale="fr-FR")
    page.set_viewport_size({"width": 360, "height": 560})
    page.goto(f"/games/{yams}/review/")
    page.click(".try-again")
    expect(page.locator("[data-box]")).to_have_count(27)
    assert page.evaluate("document.documentElement.scrollHeight") == 560
    is_accessible(page)
    page.locator("[name=keep]").first.check()
    page.click("[value=roll]")
    expect(page.locator(".plays .new")).to_contain_text("Dans la partie")
    assert is_topmost(page.locator(".onward .primary"))
    is_accessible(page)

    page.goto(f"/games/{bones}/puzzles/")
    stake = int(page.inner_text("#stake"))
    page.click("[value=bank]")
    expect(page.get_by_role("alert")).to_be_visible()
    page.locator("[name=keep]").first.check()
    assert int(page.inner_text("#stake")) - stake in (5, 10)
    is_accessible(page)


def test_the_advice_board_is_used_by_tapping_and_without_scripts(site, new_page):
    page = new_page(360, service_workers="block")
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/")
    page.get_by_role("link", name="Advice board").click()
    page.select_option("[name=game]", "french")
    page.wait_for_url("**game=french**")
    held = []
    page.route("**/advice/?*", lambda route: held.append(route), times=1)
    for face in "444231":  # faster than the network, and one too many
        page.click(f'[data-dice="{face}"]')
    held[0].continue_()
    page.get_by_label("Take back the last die").click()
    page.keyboard.press("1")
    expect(page).to_have_url(re.compile("dice=44421&roll=1$"))
    expect(page.locator(".reason")).to_contain_text("Keep the three 4s")
    assert is_topmost(page.locator("[data-worth]").nth(2))
    expect(page.locator("[data-worth]").last).to_be_hidden()
    page.get_by_text("Show all").click()
    expect(page.locator("[data-worth]").last).to_be_visible()
    page.get_by_label("Keep the 2").check()
    expect(page.locator("#trying")).to_contain_text("A blunder")
    page.get_by_role("link", name="Keep 4, 4, 4 and roll").first.click()
    expect(page.locator("[name=keep]:checked")).to_have_count(3)
    is_accessible(page)

    page.click("summary")
    page.get_by_label("Fours", exact=True).fill("7")
    expect(page.locator("#problems")).to_contain_text("Fours (any:N4)")
    page.get_by_label("Fours", exact=True).fill("8")
    page.keyboard.press("Enter")
    expect(page.locator("summary")).to_contain_text("1 box filled")
    page.get_by_role("link", name="Next roll").click()
    expect(page.locator("#trying")).to_contain_text("Tap 2 more dice.")
    expect(page.get_by_label("Roll 2")).to_be_checked()

    page.wait_for_load_state()
    page.context.set_offline(True)
    page.keyboard.type("44")
    expect(page.locator("#unreachable")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator(".reason")).to_contain_text("Score 50 in Five of a Kind")

    plain = new_page(360, java_script_enabled=False)
    plain.goto("/advice/?game=bones")
    plain.get_by_label("At stake").fill("200")
    plain.get_by_label("Dice", exact=True).fill("1 2")
    plain.get_by_role("button", name="Ask").click()
    expect(plain.locator(".reason")).to_contain_text("bank 210")
