"""Making games and moves inside the test process."""

import html
import json
import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.db import connection
from django.test import Client
from django.utils import timezone

from games.models import Game
from games.play import pipeline
from games.play.attempts import Attempt
from games.play.stores.database import GameStore
from games.seats import rematches
from games.seats.creation import create_game
from games.seats.lineup import read_lineup
from games.table import Actor, Mode
from games.table.catalogue import CATALOGUE, house_listing

ROLL = {"move": "roll"}
PASS = {"move": "pass"}


def keep(*slots):
    return {"move": "keep", "slots": list(slots)}


def choose(box):
    return {"move": "choose", "box": box}


def pass_to(seat):
    return {"move": "pass", "to": seat}


def resign(seat):
    return {"move": "resign", "seat": seat}


def new_game(owner, *names, kind="yams", **options):
    """The id of a new game; `names` are as typed in the form."""
    listing = house_listing(options["sheet"]) if options.get("sheet") else CATALOGUE[kind]
    seats = read_lineup(owner, listing, list(map(str, names)))
    return create_game(owner, listing.name, seats, **options).pk


def load(game_id):
    return GameStore(game_id).load()


def play(game_id, user, *moves, mode=Mode.LIVE):
    table = load(game_id)
    for move in moves:
        attempt = Attempt(move, secrets.token_hex(8), table.version)
        table = pipeline.submit(GameStore(game_id), Actor(mode, user.pk), attempt)
    return table


def first_open_box(table):
    return table.rules.open_boxes(table.position.sheets[table.turn].scores)[0]


def finish_yams(game_id, *users, turns=10_000):
    """Plays at one device: one roll a turn, by the seat's own user if given, else the first."""
    table = load(game_id)
    while not table.over and turns:
        user = next((u for u in users if u.pk == table.seats[table.turn].user_id), users[0])
        table = play(game_id, user, ROLL, choose(first_open_box(table)), PASS, mode=Mode.LOCAL)
        turns -= 1
    return table


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def post_move(client, url, move, version, key=None, confirmed=False, **options):
    form = {"move": json.dumps(move), "version": version, "id": key or secrets.token_hex(8)}
    return client.post(url, form | ({"confirmed": "yes"} if confirmed else {}), **options)


def wait(game_id, **duration):
    """Lets time pass since the game's last move."""
    since = timezone.now() - timedelta(**duration)
    Game.objects.filter(pk=game_id).update(waiting_since=since)


def at_once(*calls):
    """Runs calls on threads of their own, released together; gives each result or exception."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def text_of(response):
    return html.unescape(response.content.decode())


def ask_for_rematch(game_id, user):
    return rematches.ask(game_id, Actor(Mode.LIVE, user.pk))
