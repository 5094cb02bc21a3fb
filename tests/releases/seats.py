"""A browser at one game, which plays it through the page's own form."""

from dataclasses import dataclass

from django.test import Client

from games import bots, pipeline
from games.rules.moves import write_move
from games.stores.database import GameStore
from games.stores.demo import DemoStore
from tests.games.playing import post_move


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
    for _ in range(moves):
        table = seat.store.load()
        if table.over or until(table):
            return
        move = bots.next_move(table.game, "easy", table.position)
        if table.bot_to_move:
            pipeline.submit_bot_move(seat.store, table.version, move)
        else:
            answer = post_move(seat.client, seat.url, write_move(move), table.version)
            assert answer.status_code == 302, f"{seat.name}: {move} got {answer.status_code}"
        assert seat.store.load().version == table.version + 1, seat.name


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
