"""A game night in real browsers."""

import re
import time

from playwright.sync_api import expect

from tests.games.browsing import connected, roll
from tests.games.remote import create_game
from tests.test_every_page import inspect
from tests.way_in.steps import press_play

__all__ = ["inspect"]

PHONE = {"width": 360, "height": 640}


def test_four_people_go_from_the_home_page_to_their_first_roll(site, new_page):
    """With -s it prints the taps and the seconds."""
    owner = new_page(user=site.make_user("ANA"), viewport=PHONE)
    guests = {name: new_page(viewport=PHONE) for name in ("Gran", "Tom", "Mia")}
    taps = []

    def tap(page, role, name):
        target = page.get_by_role(role, name=name).first
        expect(target).to_be_in_viewport(ratio=1)
        target.click()
        taps.append(name)

    owner.goto("/")
    began = time.monotonic()
    tap(owner, "radio", "People on their own phones")
    tap(owner, "button", re.compile("^Play"))
    code = owner.locator("[data-code]").inner_text()
    scanned = owner.locator("[data-share]").get_attribute("data-share")
    for name, page in guests.items():
        if name == "Gran":
            page.goto("/")
            tap(page, "textbox", "code")
            page.keyboard.type(code.lower())
            tap(page, "button", "Join")
        else:
            page.goto(scanned)
        tap(page, "textbox", "name")
        page.keyboard.type(name)
        tap(page, "button", "Take a seat")
    expect(owner.locator("#arrived bdi")).to_have_text(["Ana", *guests])
    tap(owner, "button", "Start for 4 credits")
    for page in (owner, *guests.values()):
        tap(page, "button", re.compile("^Roll"))
    for page in (owner, *guests.values()):
        expect(page.locator('[data-slot]:not([data-face="0"])')).to_have_count(5)
    print(f"{len(taps)} taps, {time.monotonic() - began:.1f} s")
    assert len(taps) == 15


def test_a_guest_keeps_the_seat_chats_and_is_moved(site, new_page, inspect):
    def phone(**options):
        return new_page(viewport=PHONE, reduced_motion="reduce", **options)

    owner, gran, spare = phone(user=site.make_user("ANA")), phone(), phone()
    owner.goto("/games/?game=quick")
    press_play(owner)
    inspect(gran, "/join/AAAAAA/", f"/join/{owner.locator('[data-code]').inner_text()}/")
    gran.fill("[name=name]", "Gran")
    gran.press("[name=name]", "Enter")
    expect(owner.locator("[data-start]")).to_be_enabled()
    owner.click("#add-seat summary")
    inspect(gran), inspect(owner)
    owner.click("[data-start]")
    connected(gran)
    assert gran.evaluate("scrollY") == 0
    expect(owner.locator("#player-1 [data-presence=here]")).to_be_attached()
    expect(gran.locator("#resign-1")).to_have_text("Resign…")
    roll(owner)

    site.restart()
    gran.goto("/")
    inspect(gran)
    gran.get_by_role("link", name="Back to your game").click()
    connected(gran)
    gran.click("#chat-toggle")
    gran.fill("[name=message]", "Hello")
    gran.press("[name=message]", "Enter")
    expect(gran.locator(".chat-line.own.seat-1")).to_have_text("Gran Hello")
    expect(owner.locator(".chat-line.seat-1:not(.own)")).to_have_text("Gran Hello")
    expect(owner.locator('[data-presence="here"]')).to_have_count(2)

    owner.get_by_role("link", name="Guests’ phones").click()
    owner.get_by_role("button", name="Hand to a new device").click()
    code = owner.locator("[data-code]").inner_text()
    inspect(owner), inspect(spare, f"/join/{code}/")
    spare.get_by_role("button", name="Play on this device").click()
    connected(spare)
    expect(gran.locator("#problem")).to_contain_text("You have no seat")


def test_a_rematch_gathers_its_guests_and_a_phone_that_is_sent_away_says_no_more(site, new_page):
    ana = site.make_user("ANA")
    game = create_game(site, ana, "Zoë", kind="quick", lobby=True, together=1, clock=60)
    owner, gran, tom = new_page(user=ana, viewport=PHONE), *(new_page(viewport=PHONE) for _ in "12")
    owner.goto(f"/games/{game}/live/")
    for page, name in (gran, "Gran"), (tom, "Tom"):
        page.goto(owner.locator("[data-share]").get_attribute("data-share"))
        expect(page.locator("[data-clock]")).to_contain_text("1 minute")
        page.fill("#name", name)
        page.press("#name", "Enter")
    expect(owner.locator("[data-start]")).to_contain_text("4 credits")
    owner.click("[data-start]")
    connected(gran)
    for seat in 3, 1, 0:
        (tom if seat == 3 else owner).locator(f"#resign-{seat}").dispatch_event("click")
        (tom if seat == 3 else owner).get_by_role("button", name="Resign", exact=True).click()
    gran.get_by_role("button", name="Ask for a rematch").click()
    connected(gran)
    expect(owner.locator("#rematch")).to_contain_text("Gran would like a rematch.")
    owner.get_by_role("button", name="Rematch for 4 credits").click()
    expect(gran.locator("h1")).to_have_text("You have a seat, Gran")
    expect(owner.locator("#expected")).to_contain_text("Not here yet: Tom.")
    tom.get_by_role("link", name="A rematch is waiting").click()
    expect(tom).to_have_title(re.compile("Your turn"))
    connected(tom)
    owner.get_by_role("link", name="Guests’ phones").click()
    owner.locator("#phone-3").get_by_role("button", name="Send away and block").click()
    owner.get_by_role("button", name="Send away").click()
    expect(tom.locator("#status")).not_to_contain_text("turn")
    expect(tom).not_to_have_title(re.compile("Your turn"))
