"""Games on known seeds, played to any point through the real pipeline."""

import secrets

from games import bots
from games.play import pipeline
from games.play.attempts import Attempt
from games.play.stores.database import GameStore
from games.rules.moves import write_move
from games.seats.creation import store_new_game
from games.table import Actor, Mode, Seat, SeatKind, Venue

SEED = "5eed" * 16


def seat(player):
    """A user, a guest's name, or "@level" for a bot."""
    if not isinstance(player, str):
        return Seat(player.username, SeatKind.USER, player.pk)
    return Seat("Pip", SeatKind.BOT, level=player[1:]) if player[0] == "@" else Seat(player)


def begin(kind, owner, *others, seed=SEED, venue=Venue.MY_GAMES, **fields):
    seats = [seat(player) for player in (owner, *others)]
    return GameStore(store_new_game(kind, venue, seats, seed, owner=owner, **fields).pk)


def make(store, *moves):
    """Makes moves at one device, each from the account of the seat that has the dice."""
    table = store.load()
    for move in moves:
        table = _submit(store, table, move)
    return table


def finish(store, level="easy", moves=20_000):
    """Plays every seat as a bot of that level would."""
    table = store.load()
    while not table.over and table.version < moves:
        move = bots.next_move(table.rules, level, table.position)
        if table.bot_to_move:
            table = pipeline.submit_bot_move(store, table.version, move)
        else:
            table = _submit(store, table, write_move(move))
    return table


def _submit(store, table, move):
    user_id = table.seats[table.turn].user_id or table.seats[0].user_id
    user_id, browser = (
        (table.holder.user_id, table.holder.browser) if table.holder else (user_id, "")
    )
    actor = Actor(
        Mode.LOCAL if table.venue == Venue.MY_GAMES else Mode.SOLO, user_id, browser=browser
    )
    return pipeline.submit(store, actor, Attempt(move, secrets.token_hex(8), table.version))


def begin_on(site, kind, owner, *others, options=""):
    """The id of a new game on a running site."""
    return int(
        site.shell(f"""
            from tests.study.finishing import begin, Venue
            owner = User.objects.get(username={str(owner)!r})
            print(begin({kind!r}, owner, *{others!r}, {options}).game_id)
        """)
    )


def finish_on(site, game_id, **options):
    site.shell(f"""
        from tests.study.finishing import finish, GameStore
        from django.db import transaction
        with transaction.atomic():
            finish(GameStore({game_id}), **{options!r})
    """)
