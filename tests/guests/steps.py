"""Opening a table and sitting down at it, as pages do."""

import re

from django.test import Client

from games.seats import codes
from tests.games.playing import PASS, ROLL, choose, client_of, first_open_box, load, post_move


def open_table(owner, **fields):
    form = {"game": "quick", "lobby": "on", "auto_turns": "on"} | fields
    answer = client_of(owner).post("/games/", form)
    return int(re.fullmatch(r"/games/(\d+)/live/", answer.url)[1])


def join_url(game):
    return f"/join/{codes.code_of(game)}/"


def sit_down(game, name):
    """A guest's phone."""
    phone = Client()
    phone.get(join_url(game))
    assert phone.post(join_url(game), {"name": name}).url == f"/games/{game}/live/"
    return phone


def start(game, owner):
    return client_of(owner).post(f"/games/{game}/start/", follow=True)


def names(game):
    return [seat.name for seat in load(game).arrived]


def move(phone, game, fields):
    return post_move(phone, f"/games/{game}/live/", fields, load(game).version)


def play_turn(phone, game):
    for fields in (ROLL, choose(first_open_box(load(game))), PASS):
        assert move(phone, game, fields).status_code == 302


def play_out(game, *phones):
    while not (table := load(game)).over:
        play_turn(phones[table.turn], game)
