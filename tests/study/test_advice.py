import json
import random
import re
from datetime import timedelta
from html import unescape
from urllib.parse import urlencode

import png
import pytest
from django.test import Client
from django.utils import timezone

from games import bots
from games.bots import coach
from games.models import Game
from games.study import solving
from games.study.advice import board_of
from games.study.advice.address import address, box_fields
from games.study.history import History
from games.table import Venue
from games.table.catalogue import CATALOGUE
from tests.bots.sheets import own_shelf, random_rules, tiny
from tests.games.playing import ROLL, client_of, text_of
from tests.study.claims import chance
from tests.study.finishing import begin, finish, make
from tests.study.positions import position_of
from tests.study.test_puzzles import mistakes

__all__ = ["own_shelf"]

pytestmark = pytest.mark.django_db
JSON = {"headers": {"Accept": "application/json"}}


def ask(query, **options):
    return Client().get(query if query.startswith("/") else f"/advice/?{query}", **options)


def worths(page):
    return list(map(float, re.findall(r'data-worth="([^"]+)"', page.text)))


def links(html):
    return list(map(unescape, re.findall(r'href="(/advice/\?[^"]+)"', html)))


def only_open(game, *boxes):
    return "&".join(f"{box}=0" for box in bots.rules_of(game).boxes if box not in boxes)


def test_a_last_box_is_worth_what_can_be_worked_out_by_hand():
    filled = only_open("french", "any:K5").replace("any:N1=0", "any:N1=3")
    page = ask(f"game=french&dice=44441&roll=1&{filled}")
    assert worths(page)[0] == pytest.approx(3 + 50 * 11 / 36, abs=1e-3)
    assert page.context["answer"].chances.lines == [("Five of a Kind", ["31%"])]
    assert "These figures are exact" in page.text
    assert worths(ask(f"game=french&dice=44441&roll=3&{filled}")) == [3]


@pytest.mark.slow
@pytest.mark.parametrize("game", [*CATALOGUE, 1, 5])
def test_any_position_has_an_address_that_gives_every_play_best_first(game):
    rules = random_rules(game, most_columns=2) if isinstance(game, int) else bots.rules_of(game)
    book, drawn = bots.playbook(rules), random.Random(3)
    for _ in range(5):
        position = position_of(rules, drawn)
        page = ask(address(rules, board_of(rules).fields(position)))
        values = [option.value for option in book.options(position)]
        assert worths(page) == pytest.approx(values, abs=1e-3)
        assert ("are estimates" in page.text) != book.exact
        found = page.context["answer"]
        play = drawn.choice(found.plays)
        (tried,) = ask(play.url).context["answer"].tried
        assert (tried.choice, tried.behind) == (play.choice, play.behind)
        assert not found.onward or ask(found.onward.url).status_code == 200


def test_a_keep_of_ones_own_is_set_beside_the_best_with_its_chances():
    found = ask("game=french&dice=44421&roll=1&keep=3&keep=4").context["answer"]
    (tried,), best = found.tried, found.plays[0]
    assert (best.choice.text, tried.choice.text) == ("Keep 4, 4, 4 and roll", "Keep 1, 2 and roll")
    assert float(tried.behind.replace("−", "-")) == pytest.approx(
        float(tried.figure) - float(best.figure)
    )
    assert tried.weight == "blunder"
    rows = bots.rules_of("french").design
    assert [figures for _title, figures in found.chances.lines] == [
        [f"{max(100 * chance(row, kept, 2), 1):.0f}%" for kept in ((4, 4, 4), (1, 2))]
        for row in (*rows.rows, *rows.all_rows[:6])
    ]


def test_all_five_kept_is_the_best_box_and_a_keep_at_bones_is_banked_or_rolled():
    (tried,) = ask("game=french&dice=44422&keep=01234").context["answer"].tried
    assert tried.choice.text == "Score 25 in Full House"
    tried = ask("game=bones&dice=15236&mine=100&keep=0").context["answer"].tried
    assert [play.choice.text for play in tried] == ["Keep 1 and roll", "Keep 1 and bank 10"]
    assert "Every kept die must score." in ask("game=bones&dice=15236&keep=2").text


def test_the_next_roll_remembers_the_first_hand_and_the_call():
    def onward(query):
        return ask(query).context["answer"].onward.url

    assert onward("game=yams&dice=14244&roll=2&first=14&keep=134").endswith(
        "dice=444&roll=3&first=02"
    )
    assert "roll=2&called=called:N4" in onward("game=balkan&dice=44421&keep=012&call=called:N4")
    assert onward("game=french&dice=44421&play=any:N4") == "/advice/?game=french&any:N4=12"


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("game=french&dice=444216", "Dice: There are only five dice."),
        ("game=french&dice=44427", "Dice: A die shows 1 to 6."),
        ("game=french&dice=44421&roll=4", "(roll): A turn has rolls 1, 2 and 3."),
        ("game=french&dice=44421&roll=0", "(roll): A turn has rolls"),
        (
            "game=french&any:N2=3",
            "Twos (any:N2): No dice pay 3 there. It can hold 0, 2, 4, 6, 8, 10.",
        ),
        ("game=french&any:N2=-2", "Twos (any:N2): Give a whole number"),
        ("game=french&any:N2=" + "9" * 5000, "Twos (any:N2): Give a whole number"),
        ("game=french&any:N2=2&any:N2=4", "Twos (any:N2): It is given twice."),
        ("game=french&any:CH=20", "any:CH: This game has no such field."),
        ("game=french&ones=3", "ones: This game has no such field."),
        ("game=yams&ordered:N3=9", "(ordered:N3): This column is filled in order, so fill “Ones”"),
        (
            "game=balkan&up:N1=3",
            "(up:N1): This column is filled in order, so fill “Five of a Kind”",
        ),
        ("game=yams&dice=44421&roll=2&first=01234", "(first): At least one die was rolled again."),
        ("game=balkan&dice=44421&roll=2&called=any:N4", "(called): That is no open box"),
        (f"game=balkan&roll=2&{only_open('balkan', 'called:N1')}", "Say which box was called."),
        ("game=american&extra=100&any:K5=0&any:N1=5", "Jokers (extra): No number of jokers"),
        ("game=french&dice=44421&keep=7", "(keep): There is no die in that place."),
        ("game=chess", "Game: Choose Yams,"),
        ("game=house&sheet=%7B", "it is not valid JSON"),
        ("game=bones&mine=555", "(mine): Exactly 555"),
        ("game=bones&theirs=1000", "(theirs): A total goes up in fives"),
        ("game=bones&mine=200&theirs=200", "(theirs): Totals are never equal"),
        ("game=bones&mine=930&mine-tank=4", "(mine-tank): The tank lasts"),
        ("game=bones&stake=12", "(stake): Points come in fives."),
    ],
    ids=lambda text: text[:40],
)
def test_a_position_that_cannot_be_names_its_field(query, message):
    page = ask(query)
    assert (page.status_code, worths(page)) == (400, [])
    assert message in text_of(page)


@pytest.mark.parametrize(
    ("query", "note"),
    [
        ("", "Tap the dice that you threw"),
        ("dice=444", "Tap 2 more dice."),
        (f"game=junior&dice=44421&{only_open('junior')}", "Every box is filled."),
        ("game=bones&dice=15", "Tap the rest of the throw"),
        ("game=bones&dice=22346", "that throw is a bust"),
    ],
)
def test_a_position_with_nothing_to_decide_says_so(query, note):
    page = ask(query)
    assert (page.status_code, worths(page), note in page.text) == (200, [], True)


def test_an_address_as_people_type_and_forward_it_gives_the_same_answer():
    clean = worths(ask("game=lemon&dice=44421&roll=1&ones=3"))
    assert worths(ask("game=Lemon&dice=4,4,4+2+１&any:N1=+3&twos=&fbclid=IwAR2x")) == clean != []
    assert worths(ask("game=lemon&dice=44421")) != clean


def test_the_preview_of_a_link_shows_the_dice_and_the_answer():
    page = ask("game=french&dice=44421")
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page.text))
    assert tags["title"].startswith("4 4 4 2 1 at French")
    assert tags["description"].startswith("Keep the three 4s: ")
    picture = ask(tags["image"].removeprefix("http://testserver"))
    width, height, rows, _info = png.Reader(bytes=picture.content).read()
    middle = list(rows)[height // 2]
    is_dark = [middle[3 * (width // 2 + 112 * step) + 1] < 60 for step in range(-2, 3)]
    assert is_dark == [False, False, False, False, True]  # only the 1 has a pip in its middle


def test_a_familys_sheet_is_estimated_until_it_is_solved_and_its_names_stay_text(own_shelf):
    sheet = tiny(name="<b>Ours", rows=[{"id": "x", "needs": "any", "adds": "all", "name": "<i>%d"}])
    query = urlencode({"game": "house", "sheet": json.dumps(sheet), "dice": "66554", "roll": 3})
    page = ask(query)
    assert "until the coach has solved this sheet" in page.text
    assert not re.search("<b>Ours|<i>%d", page.text)
    assert solving.solve_next()
    assert "These figures are exact" in ask(query).text


def test_the_pads_address_holds_its_sheet():
    rules = bots.rules_of("american")
    (sheet,) = position_of(rules, random.Random(5)).sheets
    scene = ask(address(rules, {**box_fields(rules, sheet), "roll": 2, "dice": 12346})).context[
        "scene"
    ]
    assert (scene["total"], scene["roll"]) == (rules.total(sheet.scores), 2)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["yams", "balkan", "bones"])
def test_a_replay_a_review_and_a_puzzle_lead_to_the_same_position(ana, visit, game):
    store = begin(game, ana, *["@easy"] * (game == "bones"))
    finish(store, "beginner")
    history = History.of(store.record())
    decisions = {d.version: d for d in coach.review(game, history.steps()).decisions}
    review = links(visit(store, "review/").text)
    for number, mistake in enumerate(mistakes(store), 1):
        (replay,) = links(visit(store, f"replay/?move={mistake.version}", **JSON).json()["ask"])
        assert links(visit(store, f"puzzles/?puzzle={number}").text) == [replay]
        played = next(link for link in review if link.startswith(f"{replay}&play="))
        found, decision = ask(played).context["answer"], decisions[mistake.version]
        assert [float(found.plays[0].worth), float(found.tried[0].worth)] == pytest.approx(
            [decision.best.value, decision.played.value], abs=1e-3
        )
    assert not links(visit(store, "replay/?move=0").text)


def test_a_game_against_people_under_way_never_links_to_the_board(ana, make_user):
    store = begin("quick", ana, make_user("BOB"))
    make(store, ROLL)
    for page in ("", "live/", "local/", "replay/", "review/", "puzzles/"):
        shown = client_of(ana).get(f"/games/{store.game_id}/{page}", follow=True)
        assert "/advice/" not in shown.text


@pytest.mark.slow
def test_an_entry_links_to_the_board_only_once_its_contest_has_closed(ana, visit):
    store = begin("junior", ana, venue=Venue.DAILY, closes_at=timezone.now() + timedelta(hours=1))
    finish(store, "beginner")
    pages = ("replay/?move=1", "review/", "puzzles/")
    assert not any("/advice/" in visit(store, page).text for page in pages)
    Game.objects.update(closes_at=timezone.now())
    assert all(links(visit(store, page).text) for page in pages)


def test_the_rules_lead_to_the_board_of_their_game():
    assert links(ask("/rules/bones/").text) == ["/advice/?game=bones"]
