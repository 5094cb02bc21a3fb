"""The tally between the same players, at the end of a game."""

import re

import pytest

from games.models import Game
from games.seats.creation import store_new_game
from games.study.tally import tally_of
from games.table import Seat, Venue
from tests.circles.steps import short_game
from tests.games.playing import client_of, load, new_game


def wins(table):
    tally = tally_of(table)
    return tally.games, [(each.name, each.won) for each in tally.wins]


@pytest.mark.slow
def test_the_ending_counts_games_of_exactly_this_company_and_kind(make_user):
    ana, bob, cleo = map(make_user, ("ANA", "BOB", "CLEO"))
    short_game(ana, bob), short_game(bob, ana)
    short_game(bob, ana, cleo), short_game(bob, cleo), short_game(bob, ana, kind="yams")
    new_game(bob, ana, kind="quick")
    table = short_game(ana, bob)
    story = client_of(bob).get(f"{table.url}story/", headers={"Accept": "application/json"})
    html = story.json()["html"]
    assert "after 3 games" in html
    assert re.findall(r"<bdi>(\w+)</bdi> <b>(\d+)", html) == [
        ("Ana", "2"),
        ("Bob", "1"),
    ]


def test_a_guest_is_known_by_name_and_another_familys_is_someone_else(make_user):
    ana, bob = make_user("ANA"), make_user("BOB")
    short_game(ana, "gran"), short_game(ana, "Grandad"), short_game(bob, "Gran")
    assert wins(short_game(ana, "Gran")) == (2, [("Ana", 2), ("Gran", 0)])


def test_games_without_an_account_count_within_their_browser(db):
    def won_by_first(browser, *names, venue=Venue.CASUAL):
        seats = [Seat(name) for name in names]
        game = store_new_game("lemon", venue, seats, browser=browser, status=Game.Status.CLOSED)
        game.seats.filter(seat=0).update(won=True)
        return load(game.pk)

    won_by_first("ours", "Mia", "Tom"), won_by_first("theirs", "Mia", "Tom")
    won_by_first("ours", "Tom", "Mia")
    assert wins(won_by_first("ours", "Tom", "Mia")) == (3, [("Tom", 2), ("Mia", 1)])
    assert tally_of(won_by_first("ours", "Tom")) is None
