"""A browser at one game, which plays it through the page's own form."""

from dataclasses import dataclass

from django.test import Client

from games import bots
from games.play import pipeline, timers
from games.play.stores.database import GameStore
from games.play.stores.demo import DemoStore
from games.rules.moves import write_move
from tests.games.playing import PASS, ROLL, choose, first_open_box, post_move

UNHURRIED_MOVES = 12


@dataclass
class Seat:
    name: str
    client: Client
    url: str
    game_id: int | None  # none for the demo

    @property
    def store(self):
        if self.game_id:
            return GameStore(self.game_id)
        return DemoStore(self.client.cookies["demo"].value)


def play_on(seat, moves=10_000, until=lambda table: False):
    table = seat.store.load()
    for made in range(moves):
        if table.over or until(table):
            return
        if table.bot_to_move:
            pipeline.submit_bot_move(seat.store, table.version, timers.bot_move(table))
        else:
            move = next_move(table, in_haste=made > UNHURRIED_MOVES)
            answer = post_move(seat.client, seat.url, move, table.version, confirmed=True)
            assert answer.status_code == 302, f"{seat.name}: {move} got {answer.status_code}"
        before, table = table, seat.store.load()
        assert table.version == before.version + 1, seat.name


def next_move(table, in_haste):
    if table.options.real_dice:
        box = table.rules.boxes[table.position.sheets[0].scores.index(None)]
        return {"move": "write", "seat": 0, "box": box, "points": 0}
    if table.options.together:
        seat = table.movers[0]
        return move_in_turn(table.facing(seat), in_haste) | {"seat": seat}
    return move_in_turn(table, in_haste)


def move_in_turn(table, in_haste):
    if not (in_haste and hasattr(table.position, "sheets")):
        return write_move(bots.next_move(table.rules, "normal", table.position))
    hand = table.position.sheets[table.turn].hand
    return PASS if hand.pencil else choose(first_open_box(table)) if hand.rolls else ROLL


def facts_of(table):
    """What a player would notice, in terms that outlast the classes which hold it."""
    hands = getattr(table.position, "sheets", ())
    return {
        "version": table.version,
        "turn": table.turn,
        "totals": list(table.rules.totals(table.position)),
        "seed_hash": table.seed_hash,
        "rolls": hands[table.turn].hand.rolls if hands and not table.over else None,
    }
