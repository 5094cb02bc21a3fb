"""A game night in real browsers."""

import re
import time

from playwright.sync_api import expect

from tests.games.browsing import connected, roll
from tests.test_every_page import inspect

__all__ = ["inspect"]

PHONE = {"width": 360, "height": 640}


def test_four_people_go_from_the_home_page_to_their_first_roll(site, new_page):
    """With -s it prints the taps and the seconds, which docs/open-tables.md quotes."""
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
    tap(owner, "button", "Open a table")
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
    assert len(taps) == 14


def test_a_guest_keeps_the_seat_chats_and_is_moved(site, new_page, inspect):
    def phone(**options):
        return new_page(viewport=PHONE, reduced_motion="reduce", **options)

    owner, gran, spare = phone(user=site.make_user("ANA")), phone(), phone()
    owner.goto("/games/?game=quick")
    owner.check("[name=lobby]")
    owner.get_by_role("button", name="Create game").click()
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
