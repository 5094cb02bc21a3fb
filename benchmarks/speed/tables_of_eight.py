"""Games of Yams with eight seats, under way. Runs beside a site: see `beside.call`."""

import random
import secrets
from typing import Any

from django.db import transaction

from benchmarks.speed.all_at_once import SEATS
from games.models import Game
from games.play.stores.database import GameStore
from games.rules.tape import Tape
from games.seats.creation import create_game
from games.seats.lineup import user_seat
from games.table import write_position
from tests.support.load.script import own_game
from tests.support.load.seeding import log_in, new_game
from tests.support.users import make_user

LEAD = 5
# Each seat has played this many turns, and a part of the next.
TURNS_PLAYED = range(25)


@transaction.atomic
def make(count: int) -> list[dict[str, Any]]:
    return [_make_table(random.Random(number)) for number in range(count)]


def _make_table(chance: random.Random) -> dict[str, Any]:
    users = [make_user(f"P{secrets.token_hex(4)}", 1000) for _ in range(SEATS)]
    game = create_game(users[0], "yams", [user_seat(user) for user in users], together=LEAD)
    table, tape = GameStore(game.pk).load(), Tape(bytes.fromhex(game.seed))
    position, scripts = table.position, [own_game(seat, game.pk) for seat in range(SEATS)]
    made = [0] * SEATS
    for turn in range(chance.choice(TURNS_PLAYED), -1, -1):
        for seat, script in enumerate(scripts):
            length = script.index({"move": "pass", "seat": seat}, made[seat]) + 1 - made[seat]
            for _ in range(length if turn else chance.randrange(length)):
                move = table.rules.read_move(script[made[seat]])
                position = table.rules.play(position, move, tape)
                made[seat] += 1
    Game.objects.filter(pk=game.pk).update(state=write_position(position))
    game.seats.update(unanswered=False, has_moved=True)
    return {"game": game.pk, "sessions": [log_in(user) for user in users], "made": made}


@transaction.atomic
def make_in_turns() -> dict[str, Any]:
    users = [make_user(f"P{secrets.token_hex(4)}", 1000) for _ in range(SEATS)]
    return {"sessions": [log_in(user) for user in users], "games": [new_game(users, 0.3, False)]}
