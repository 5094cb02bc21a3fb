"""Every listed game has all its pieces: a new listing fails here until it does."""

import ast
import re

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import get_template

from games import bots
from games.models import Game
from games.play import pipeline, timers
from games.play.stores.database import GameStore
from games.rules import GAMES
from games.rules.moves import write_move
from games.rules.record import Record
from games.rules.sheets import READY_MADE
from games.table import Mode
from games.table.catalogue import CATALOGUE, DEMO_GAMES, LISTINGS, SHORTEST_FIRST
from tests.games.playing import client_of, load, play, text_of
from tests.support import ROOT

every_game = pytest.mark.parametrize("listing", LISTINGS, ids=lambda listing: listing.name)


def start(client, listing):
    """A game against a bot, through the game's own form. Returns its table and its address."""
    if listing.in_my_games:
        client.post("/games/", {"game": listing.name, "players": "@bot:easy"})
        table = load(Game.objects.get().pk)
        return table, f"{table.url}local/", Mode.LOCAL
    client.post(listing.casual_url, {"bots": "1", "level": "easy"})
    return load(Game.objects.get().pk), listing.casual_url, Mode.SOLO


def test_the_rules_and_the_catalogue_list_the_same_games():
    assert list(CATALOGUE) == [*GAMES, *READY_MADE]


@every_game
def test_a_game_is_described_and_leads_somewhere(listing, ana):
    assert listing.title
    assert listing.pitch
    assert len(listing.emblem) == 5
    assert len(listing.name) <= Game._meta.get_field("kind").max_length
    assert list(listing.levels) == list(bots.levels(listing.name))
    assert get_template(f"rules/{listing.name}.html")
    demo_url = listing.in_demo and f"/demo/?game={listing.name}"
    ways = [listing.my_games_url, demo_url, listing.casual_url, listing.daily_url]
    assert any(ways)
    for url in filter(None, [listing.rules_url, *ways]):
        assert str(listing.title) in text_of(client_of(ana).get(url, follow=True)), url


@every_game
def test_the_home_page_and_the_dice_check_know_a_game(listing, client, db):
    assert f'href="{listing.rules_url}"' in text_of(client.get("/", {"game": listing.name}))
    followers = (ROOT / "static/js/study/order.js").read_text().partition("FOLLOWERS =")[2]
    assert re.search(rf"\b{listing.rules.family}\b", followers)


@pytest.mark.slow
@every_game
def test_a_game_is_made_drawn_played_out_and_looked_at_again(listing, ana):
    client = client_of(ana)
    table, url, mode = start(client, listing)
    assert table.game == listing.name
    assert finders.find(re.search(r"css/table-\w+\.css", text_of(client.get(url)))[0])
    while not table.over:
        if table.bot_to_move:
            move = timers.bot_move(table)
            table = pipeline.submit_bot_move(GameStore(table.id), table.version, move)
        else:
            move = bots.next_move(table.game, "normal", table.position)
            table = play(table.id, ana, write_move(move), mode=mode)
    assert "data-total" in text_of(client.get(url))
    for page in ("replay/", "review/", "check/"):
        assert client.get(f"/games/{table.id}/{page}").status_code == 200, page
    record = Record.from_json(client.get(f"/games/{table.id}/record.json").json())
    assert (record.rules, record.replay().position) == (listing.rules, table.position)


def test_the_form_and_the_demo_offer_what_is_listed(ana):
    page = text_of(client_of(ana).get("/games/"))
    assert re.findall(r'type="radio" name="game" value="(\w+)"', page) == [
        *(listing.name for listing in SHORTEST_FIRST),
        *READY_MADE,
    ]
    for game in GAMES:
        status = client_of(ana).get(f"/demo/?game={game}", follow=True).status_code
        assert status == (200 if game in DEMO_GAMES else 404)


@pytest.mark.slow
def test_no_code_compares_anything_with_the_name_of_a_game():
    found = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for package in ("accounts", "chat", "credits", "games")
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Compare | ast.MatchValue)
        and any(getattr(part, "value", None) in tuple(GAMES) for part in ast.walk(node))
    ]
    assert found == []
