"""Quick Yams on the site."""

import re

from django.core.management import call_command
from playwright.sync_api import expect

from games.models import Game, Tally
from games.rules.record import Record
from games.rules.sheets import QUICK
from tests.games.browsing import pass_on, roll_and_choose, scrolls_sideways, totals
from tests.games.playing import (
    PASS,
    ROLL,
    choose,
    client_of,
    finish_yams,
    new_game,
    post_move,
    text_of,
)

OTHER_COLUMNS = re.compile("First Hand|Ordered|ordered:|first:|39 turns")


def test_the_demo_is_13_turns_in_one_column_and_restarts_as_the_same_game(client, db):
    page = text_of(client.get("/demo/?game=quick", follow=True))
    assert re.findall('data-box="(.*?)"', page) == list(QUICK.boxes)
    assert not OTHER_COLUMNS.search(page)
    moves = [move for box in QUICK.boxes for move in (ROLL, choose(box), PASS)]
    for version, move in enumerate(moves):
        post_move(client, "/demo/", move, version)
    record = Record.from_json(client.get("/demo/record.json").json())
    assert (record.rules, record.replay().position.turn) == (QUICK, None)
    for page in ("replay/", "review/"):
        text = text_of(client.get(f"/demo/{page}"))
        assert "Quick Yams" in text
        assert not OTHER_COLUMNS.search(text)
    client.post("/demo/restart/")
    assert re.findall('data-box="(.*?)"', text_of(client.get("/demo/"))) == list(QUICK.boxes)


def test_asking_for_its_demo_does_not_lose_a_sheet_of_yams_unasked(client, db):
    client.get("/demo/")
    post_move(client, "/demo/", ROLL, 0)
    assert "This game of Yams will be lost" in text_of(client.get("/demo/?game=quick"))
    assert 'data-box="first:YM"' in text_of(client.get("/demo/"))


def test_results_and_bests_are_kept_apart_from_those_of_yams(ana, bob):
    game = new_game(ana, bob, kind="quick")
    Game.objects.update(seed="00" * 32)
    table = finish_yams(game, ana, bob)
    assert table.version == 2 * 13 * 3
    total = QUICK.totals(table.position)[0]
    tallies = Tally.objects.filter(user=ana).values_list("kind", "played", "best")
    assert list(tallies) == [("quick", 1, total)]
    profile = text_of(client_of(ana).get("/profile/"))
    assert re.search(rf"Quick Yams.*?<dt>Best</dt><dd>{total}</dd>", profile, re.DOTALL)
    call_command("review_games")
    assert "Scores at Quick Yams" in text_of(client_of(ana).get("/profile/"))


def test_its_rules_page_states_every_ruling_and_no_other_column(client, db):
    page = text_of(client.get("/rules/quick/"))
    assert page.count('class="ruling-mark"') == 4
    assert not OTHER_COLUMNS.search(page)
    assert "three columns" not in page
    assert 'href="/demo/?game=quick"' in page


def test_the_demo_is_played_on_a_phone_and_its_dice_are_checked(site, new_page):
    page = new_page(width=360, reduced_motion="reduce")
    page.goto("/rules/quick/")
    page.get_by_role("link", name="Try the demo game").click()
    for _ in QUICK.boxes:
        roll_and_choose(page)
        pass_on(page)
    assert not scrolls_sideways(page)
    record = Record.from_json(page.request.get("/demo/record.json").json())
    assert totals(page) == list(QUICK.totals(record.replay().position))
    page.goto("/demo/check/")
    expect(page.locator("#check")).to_have_attribute("data-verdict", "passed")
    expect(page.locator("#verdict")).to_contain_text("Dice checked: 65.")
    page.goto("/demo/")
    page.get_by_role("button", name="Switch to Yams").click()
    expect(page.locator("main")).to_contain_text("First Hand")
