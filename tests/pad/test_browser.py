"""The score pad in a browser."""

import re
import time

from playwright.sync_api import expect

from games.rules.sheets import YAMS
from tests.games.browsing import is_topmost
from tests.test_every_page import inspect

__all__ = ["inspect"]


def box(page, name, seat=0):
    return page.locator(f'[data-seat="{seat}"][data-box="{name}"]')


def write(page, name, points, seat=0):
    box(page, name, seat).click()
    page.click(f'[data-move="write"][data-points="{points}"]')


def start(page, game, players):
    page.check(f"[name=game][value={game}]")
    page.locator("[name=players]").first.fill(players)
    page.click("main form .primary")


def test_taps_made_offline_outlast_the_page_and_are_sent_on_return(site, new_page, inspect):
    page = new_page(360)
    page.goto("/")
    page.click("text=Play with real dice")
    inspect(page)
    start(page, "yams", "Ana, Bob")
    write(page, "any:K4", 62, seat=1)
    expect(page.locator('[data-total="1"]')).to_have_text("62")
    inspect(page)

    context = page.context
    context.set_offline(True)
    expect(box(page, "ordered:N2")).to_be_disabled()
    write(page, "ordered:N1", 3), write(page, "ordered:N2", 8), write(page, "any:K4", 74, seat=1)
    expect(page.locator("#unsent")).to_be_visible()
    box(page, "ordered:N1").click()
    expect(page.locator("#rub-out")).to_be_hidden()
    assert page.locator("[data-points] b").all_inner_texts() == list("012345")
    inspect(page)
    page.close()

    context.set_offline(False)
    page = context.new_page()
    page.goto("/pad/")
    expect(page.locator("[data-total]")).to_have_text(["11", "74"])
    context.set_offline(True)
    box(page, "ordered:N2").click()
    page.click("#rub-out")
    expect(page.locator("#unsent")).to_be_visible()
    context.set_offline(False)
    expect(page.locator("[data-total]")).to_have_text(["3", "74"])
    expect(page.locator("#unsent")).to_be_hidden()


def test_the_page_asks_before_the_last_box(site, new_page, inspect):
    page = new_page(360)
    page.goto("/pad/")
    start(page, "quick", "Ana")
    for row in [row.id for row in YAMS.design.all_rows][:-2]:
        write(page, f"any:{row}", 0)
    write(page, "any:LV", 10), write(page, "any:HV", 29)
    page.click("text=No, go back")
    expect(box(page, "any:HV")).to_be_empty()
    write(page, "any:HV", 25)
    page.click("#finish")
    expect(page.locator("#result")).to_contain_text("Your score: 15")
    inspect(page)


def test_what_is_corrected_offline_after_the_last_box_counts(site, new_page):
    page = new_page(360)
    page.goto("/pad/")
    start(page, "quick", "Ana")
    for row in [row.id for row in YAMS.design.all_rows][:-1]:
        write(page, f"any:{row}", 10 if row == "LV" else 0)
    expect(page.locator(".pencilled")).to_have_count(0)
    page.context.set_offline(True)
    write(page, "any:HV", 25), page.click("#finish")
    box(page, "any:HV").click(), page.click("#rub-out")
    write(page, "any:HV", 26), page.click("#finish")
    box(page, "any:N1").click(), page.click("#rub-out")
    write(page, "any:N1", 4), page.click("#finish")
    write(page, "any:N2", 6), write(page, "any:N1", 5)
    page.context.set_offline(False)
    expect(page.locator("#result")).to_contain_text(f"Your score: {5 + 6 + 26 - 10}")
    expect(page.locator("#refused")).to_be_hidden()


def test_unsent_entries_are_counted_and_those_for_a_replaced_pad_are_named(site, new_page, inspect):
    page = new_page(360, locale="fr", service_workers="block")
    page.goto("/pad/")
    start(page, "quick", "Ana, Bob")
    page.route("**/pad/", lambda route: route.abort())
    top = page.locator("#sheet").bounding_box()["y"]
    other = page.context.new_page()
    other.goto("/pad/new/")
    start(other, "lemon", "Cy")
    other.close()

    write(page, "any:N4", 12), write(page, "any:N2", 6, seat=1)
    expect(page.locator("#unsent b")).to_have_text("2")
    assert abs(page.locator("#sheet").bounding_box()["y"] - top) <= 4
    assert all(map(is_topmost, page.locator("[data-total]").all()))
    expect(page.locator('[data-move="resign"]').first).to_be_disabled()
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.click('a[href="/pad/new/"]', no_wait_after=True)
    page.wait_for_timeout(200)
    assert asked == ["beforeunload"]

    page.unroute("**/pad/")
    expect(page.locator("#seat-0")).to_contain_text("Cy")
    page.reload()
    lines = page.locator("#refused li")
    expect(lines).to_have_text([re.compile("Ana.*: 12 .*partie"), re.compile("Bob.*: 6")])
    inspect(page)
    page.click("#refused button")
    page.reload()
    expect(page.locator("#refused")).to_be_hidden()


def test_a_double_tap_on_an_iphone_counts_once(site, new_page):
    page = new_page(360, has_touch=True)
    page.add_init_script("Object.defineProperty(UIEvent.prototype, 'detail', { get: () => 1 })")
    page.goto("/pad/")
    start(page, "quick", "Ana, Bob")
    touch = page.context.new_cdp_session(page)

    def double_tap(target):
        place = target.bounding_box()
        point = {"x": place["x"] + place["width"] / 2, "y": place["y"] + place["height"] / 2}
        page.wait_for_timeout(400)
        now = time.time()
        for at in (now, now + 0.2):
            for kind, points in (("touchStart", [point]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points, "timestamp": at}
                touch.send("Input.dispatchTouchEvent", event)
            page.wait_for_timeout(200)

    double_tap(box(page, "any:FH"))
    expect(page.locator("#picker")).to_be_visible()
    double_tap(page.locator("#picker [data-points]").nth(2))
    expect(box(page, "any:FH")).not_to_be_empty()
    expect(page.locator("#picker")).to_be_hidden()
