"""The way in on a phone. With -s, the first test prints the taps."""

import re

from playwright.sync_api import expect

from tests.games.browsing import is_topmost, pass_on, roll_and_choose
from tests.games.remote import create_game
from tests.way_in.steps import choose_company, press_play

PHONE = {"width": 360, "height": 640}
ROLL = '[data-move="roll"]:enabled'


def test_each_way_takes_few_taps_and_no_scrolling(site, new_page):
    taps = {}

    def go(way, page, *targets):
        for target in targets:
            expect(page.locator(target)).to_be_visible()
            assert is_topmost(page.locator(target)), (way, target)
            page.locator(target).click()
        taps[way] = taps.get(way, 0) + len(targets)

    def home(user=None):
        page = new_page(user=user, viewport=PHONE, reduced_motion="reduce")
        page.goto("/")
        assert page.evaluate("document.documentElement.scrollHeight") <= 2 * PHONE["height"]
        return page

    def rolls(way, page, *targets):
        go(way, page, *targets, ROLL)
        expect(page.locator('[data-slot]:not([data-face="0"])')).to_have_count(5)

    ana = site.make_user("ANA")
    alone, here, phones = (f'label:has([value="{each}"])' for each in ("alone", "here", "phones"))
    rolls("a bot", home(), "#play")
    rolls("alone", home(), alone, "#play")
    rolls("here, with no account", home(), here, 'button[value="lemon"]')
    rolls("here", home(ana), here, "#play")
    go("a code after another kind of game", owner := home(ana), phones, "#play")
    guest = new_page(viewport=PHONE)
    guest.goto(owner.locator("[data-share]").get_attribute("data-share"))
    guest.fill("[name=name]", "Gran")
    guest.press("[name=name]", "Enter")
    taps["phones"] = taps["a code after another kind of game"]
    rolls("phones", owner, "[data-start]:enabled")
    for names in (["Al"], ["Bo"], ["Cy"]):
        create_game(site, ana, *names, live_only=True)
    go("a code as last time", owner := home(ana), "#play")
    expect(owner.locator(".qr svg")).to_be_in_viewport(ratio=1)
    print(taps)
    assert list(taps.values()) == [2, 3, 3, 3, 2, 4, 1]


def test_a_game_is_set_up_by_taps_on_a_slow_line_and_then_by_keyboard(site, new_page):
    ana = site.make_user("ANA")
    create_game(site, ana, site.make_user("BOB"), "Gran")
    page = new_page(user=ana, viewport=PHONE, service_workers="block")
    page.goto("/games/")
    expect(page.locator("#game-1")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="New game").click()
    expect(page.get_by_text("What to play?")).to_be_in_viewport()
    choose_company(page, "here")
    page.get_by_text("More options").click()

    held = []
    page.route("**/lineup/*", lambda route: held.append(route))
    page.fill("#players", "Zoë")
    for chip in ("BOB", "Gran", "@bot:easy"):
        page.click(f'[name="add"][value="{chip}"]')
    page.select_option("[name=first]", "listed")
    press_play(page)
    assert len(held) == 1
    page.route("**/lineup/*", lambda route: route.continue_())
    held[0].continue_()
    names = page.locator("#players bdi")
    expect(names).to_have_text(["Ana", "Zoë", "Bob", "Gran", "Dot"])
    expect(page).to_have_url(re.compile("/games/2/local/"))

    page.goto("/")
    assert page.evaluate("document.documentElement.scrollHeight") <= 2 * PHONE["height"]
    page.focus("[name=game]:checked")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#faults")).to_contain_text("Bones seats 2 players")
    for name in ("Zoë", "BOB"):
        page.get_by_role("button", name=f"Take {name} off the list").press("Enter")
        expect(page.locator("#seated")).not_to_contain_text(name)
    page.focus("#players")
    page.keyboard.type("Al")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Take Gran off the list").press("Enter")
    expect(page.locator("#seated bdi")).to_have_text(["Ana", "Al"])
    page.press("#play", "Enter")
    expect(names).to_have_text(["Ana", "Al"])


def test_the_last_move_of_a_clear_win_brings_the_offer_of_the_next_level(site, new_page):
    page = new_page(viewport=PHONE, reduced_motion="reduce")
    page.goto("/quick/")
    press_play(page)
    page.wait_for_selector("#table")
    site.shell("""
        from tests.casual.steps import load, play_out
        Game.objects.update(seed="07" * 32)
        play_out(load(1), clever=0, turns=24)
    """)
    page.reload()
    expect(page.locator(".next-level")).to_have_count(0)
    roll_and_choose(page), pass_on(page)
    page.get_by_role("button", name="Take on Dot?").click()
    expect(page.locator("#players bdi")).to_have_text(["You", "Dot"])
