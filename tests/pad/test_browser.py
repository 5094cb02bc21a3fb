"""The score pad in a browser."""

import json
import random
import re
import time

from playwright.sync_api import expect

from games.rules import Options, rules_for
from games.rules.design_json import read_design, write_design
from games.rules.real_dice import ways_to_score
from games.rules.sheets import READY_MADE, YAMS
from tests.games.browsing import is_topmost
from tests.rules.random_sheets import random_sheet
from tests.test_every_page import inspect

__all__ = ["inspect"]

BALKAN = READY_MADE["balkan"].design


def box(page, name, seat=0):
    return page.locator(f'[data-seat="{seat}"][data-box="{name}"]')


def write(page, name, points, seat=0):
    box(page, name, seat).click()
    page.click(f'[data-move="write"][data-points="{points}"]')


def start(page, game, players):
    page.check(f"[name=game][value={game}]")
    page.locator("[name=players]").first.fill(players)
    page.click("main form .primary")
    page.wait_for_selector("#drawn")
    page.wait_for_load_state()  # until its scripts run, a tap takes the way without them


def tap_dice(page, dice):
    for face in dice:
        page.click(f'[data-face="{face}"]')


def until_kept(page, text):
    page.wait_for_function("() => navigator.serviceWorker.controller")
    read = "async () => (await (await caches.match('/pad/'))?.text()) ?? ''"
    deadline = time.monotonic() + 10
    while text not in page.evaluate(read):
        assert time.monotonic() < deadline


def test_with_no_network_it_loads_adds_up_and_starts_the_next_game(site, new_page, inspect):
    page = new_page(360)
    page.goto("/pad/")
    inspect(page)
    start(page, "yams", "Ana, Bob")
    tap_dice(page, "33633")
    expect(box(page, "first:K4", 1)).to_have_attribute("data-pays", "112")
    page.select_option("#which-roll", "2")
    expect(page.locator('[data-box^="first:"][data-pays]')).to_have_count(0)
    inspect(page)
    box(page, "any:K4", 1).click()
    expect(page.locator("[data-total]")).to_have_text(["0", "62"])
    expect(page.locator("[data-pays]")).to_have_count(0)
    until_kept(page, 'data-total="1">62<')

    context = page.context
    context.route("**/*", lambda route: route.abort())  # the service worker's requests too
    context.set_offline(True)
    page.reload()
    expect(box(page, "ordered:N2")).to_be_disabled()
    write(page, "ordered:N1", 3), write(page, "ordered:N2", 8), write(page, "any:K4", 74, seat=1)
    expect(page.locator("#unsent")).to_be_visible()
    box(page, "ordered:N1").click()
    expect(page.locator("#rub-out")).to_be_hidden()
    assert page.locator("[data-points] b").all_inner_texts() == list("012345")
    inspect(page)
    page.close()

    page = context.new_page()
    page.goto("/")
    page.click("main >> text=Score pad >> nth=-1")
    expect(page.locator("[data-total]")).to_have_text(["11", "74"])
    page.click("text=Start afresh")
    expect(page.locator("[data-total]")).to_have_text(["0", "0"])
    tap_dice(page, "66612"), box(page, "any:N6").click()
    expect(page.locator("[data-total]")).to_have_text(["18", "0"])
    context.unroute("**/*")
    with page.expect_navigation(), page.expect_event("load"):
        context.set_offline(False)
    expect(page.locator("[data-total]")).to_have_text(["18", "0"])
    page.goto("/pad/earlier/")
    expect(page.locator(".earlier")).to_contain_text(["Ana 18", "Bob 74"])
    inspect(page)


def test_logging_out_leaves_no_pad_on_the_device(site, new_page):
    page = new_page(user=site.make_user("PADDY"))
    page.goto("/pad/")
    start(page, "quick", "Ana")
    until_kept(page, "PADDY")
    page.goto("/accounts/logout/")
    page.click("main form button")
    page.wait_for_load_state()
    assert not page.evaluate("caches.has('pad')")


def test_jokers_go_where_they_must_and_earn_their_points_by_themselves(site, new_page):
    page = new_page(360)
    page.goto("/pad/new/?game=american")
    start(page, "american", "Ana")
    for name, offered in (("any:K5", 13), ("any:N4", 1), ("any:FH", 6)):
        tap_dice(page, "44444")
        expect(page.locator("[data-pays]")).to_have_count(offered)
        box(page, name).click()
    expect(page.locator(".pencilled")).to_have_count(0)
    expect(page.locator("[data-total]")).to_have_text(str(50 + 20 + 25 + 2 * 100))


SHOWN = """() => [...document.querySelectorAll("#grid :is(tbody td, [data-total], .crown)")]
  .map((each) => [each.textContent.trim(), each.hidden, each.firstElementChild?.disabled])"""
WRITE = """async (moves) => {
  const { write } = await import(document.querySelector('[src*="pad/main"]').src);
  for (const move of moves) write({ move: { move: "write", ...move } });
}"""


def highest(rules, name):
    return list(ways_to_score(rules, name))[-3:]


def sums_agree(page, moves):
    page.context.set_offline(True)
    page.evaluate(WRITE, moves)
    by_script = page.evaluate(SHOWN)
    page.context.set_offline(False)
    expect(page.locator(".pencilled")).to_have_count(0, timeout=20_000)
    assert by_script == page.evaluate(SHOWN)
    expect(page.locator("#refused")).to_be_hidden()


def test_the_pages_own_sums_and_previews_are_the_servers_on_any_sheet(site, new_page):
    page = new_page(service_workers="block")
    page.goto("/pad/")
    for seed in range(4):
        chance = random.Random(seed)
        sheet = random_sheet(chance, most_columns=2) if seed else write_design(BALKAN)
        rules = rules_for("house", Options(real_dice=True), read_design(sheet))
        token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
        fields = {"game": "house", "sheet": json.dumps(sheet), "players": "Ana, Bob"}
        page.request.post("/pad/", form={**fields, "csrfmiddlewaretoken": token})
        page.goto("/pad/")
        dice = (*[chance.randint(1, 6)] * 3, chance.randint(1, 6), chance.randint(1, 6))
        tap_dice(page, dice)
        pays = page.locator('[data-seat="0"][data-pays]').evaluate_all(
            "all => Object.fromEntries(all.map(({ dataset }) => [dataset.box, +dataset.pays]))"
        )
        blank = rules.start(1).sheets[0].scores
        assert pays == {name: rules.pays(name, dice) for name in rules.open_boxes(blank)}
        moves = [
            {
                "seat": 0,
                "box": each.name,
                "points": chance.choice(highest(rules, each.name)),
            }
            for column, boxes in rules.columns.items()
            for each in boxes[:: -1 if column.fill == "up" else 1]
        ]
        sums_agree(page, moves[: len(moves) - seed])


def test_bones_is_scored_and_the_pages_own_totals_are_the_servers(site, new_page, inspect):
    page = new_page(360, service_workers="block")
    page.goto("/pad/")
    start(page, "bones", "Ana, Bob")
    box(page, "R1", 1).click()
    page.fill("#picker input", "72")
    page.keyboard.press("Enter")
    inspect(page)
    page.fill("#picker input", "100")
    page.keyboard.press("Enter")
    write(page, "R1", 0)
    expect(page.locator(".pencilled")).to_have_count(0)
    rounds = [5, 65, 0, 105, 70, 450, 900, 20, 0, 0, 60, 5, 0, 30, 60, 900, 930, 0, 75]
    moves = [
        {"seat": (place + 1) % 2, "box": f"R{place // 2 + 2}", "points": points}
        for place, points in enumerate(rounds)
    ]
    sums_agree(page, moves[:9]), sums_agree(page, moves[9:])
    for note in ("Needs 70", "Kick!", "555!", "On the tank!", "Fell off the tank!", "Bob won!"):
        expect(page.locator("#drawn")).to_contain_text(note)
    inspect(page)
    sums_agree(page, [{**moves[-1], "points": None}, {"seat": 1, "box": "R1", "points": 95}])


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
    write(page, "any:N1", 2)
    expect(page.locator("#result")).to_contain_text("Your score: 17")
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
    page.wait_for_load_state("networkidle")
    the_pad = re.compile(r"/pad/(\?|$)")
    page.route(the_pad, lambda route: route.abort())
    top = page.locator("#sheet").bounding_box()["y"]
    other = page.context.new_page()
    other.goto("/pad/new/")
    start(other, "lemon", "Cy")
    expect(other.locator("#seat-0")).to_contain_text("Cy")
    other.goto("/healthz")  # or it would send the first tab's entries

    write(page, "any:N4", 12), write(page, "any:N2", 6, seat=1)
    expect(page.locator("#unsent b")).to_have_text("2")
    assert abs(page.locator("#sheet").bounding_box()["y"] - top) <= 4
    assert all(map(is_topmost, page.locator("[data-total]").all()))
    expect(page.locator('[data-move="resign"]').first).to_be_disabled()

    page.unroute(the_pad)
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
