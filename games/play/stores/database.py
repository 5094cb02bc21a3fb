"""Games in the database."""

from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from msgspec.structs import replace

from accounts.locks import lock_users
from games.models import Game, Move, SeatRow
from games.models.connection import lapse_line, open_connections
from games.play.stores import writer
from games.play.stores.base import Store
from games.play.stores.columns import table_of_rows
from games.rules.record import Record
from games.rules.tape import Tape
from games.table import Mode, Rematch, Table
from games.table.changes import Change
from games.table.refusals import Stale, no_seat
from plumbing.prepared import instances, prepared


def seat_rows(game_ids: list[int]) -> list[Any]:
    """Rows that read like a `SeatRow`, for a tenth of the cost, with how their players stand."""
    return _seat_rows(game_ids, lapse_line())


@prepared
def _seat_rows(game_ids: list[int], seen_after: datetime) -> QuerySet[Any, Any]:
    own = Q(user=OuterRef("user")) | Q(browser=OuterRef("browser"), browser__gt="")
    sockets = open_connections(seen_after).filter(own, game=OuterRef("game"), mode=Mode.LIVE)
    return (
        SeatRow.objects.filter(game_id__in=game_ids)
        .annotate(profile_name=F("user__name"), active=F("user__is_active"))
        .annotate(connected=Exists(sockets))
        .values_list()
    )


@prepared
def _game(game_id: int, *, locked: bool) -> QuerySet[Game, Any]:
    games = Game.objects.filter(pk=game_id).values_list()
    return games.select_for_update(no_key=True) if locked else games


@prepared
def _games(game_ids: list[int]) -> QuerySet[Game, Any]:
    return Game.objects.filter(pk__in=game_ids).values_list()


def table_from(game: Game) -> Table:
    return table_of_rows(game, seat_rows([game.pk]))


def rematch_at(game_id: int) -> Rematch:
    return Rematch.of(table_from(*instances(Game, _game(game_id, locked=False))))


class GameStore(Store):
    game: Game  # the row, as it was last loaded

    def __init__(self, game_id: int) -> None:
        self.game_id = game_id

    @property
    def seats(self) -> QuerySet[SeatRow]:
        return SeatRow.objects.filter(game_id=self.game_id)

    def load(self, locked: bool = False) -> Table:
        found = instances(Game, _game(self.game_id, locked=locked))
        if not found:
            raise no_seat()
        return self.take(found[0], seat_rows([self.game_id]))

    def take(self, game: Game, seats: list[Any]) -> Table:
        self.game, self.tape = game, Tape(bytes.fromhex(game.seed))
        table = table_of_rows(game, seats)
        return replace(table, rematch=rematch_at(table.rematch_id)) if table.rematch_id else table

    def lock_players(self) -> None:
        """Before `lock`, for work that also writes a player's ledger."""
        lock_users(*self.seats.values_list("user_id", flat=True))

    def has_move(self, key: str) -> bool:
        return Move.objects.filter(game_id=self.game_id, key=key).exists()

    def record(self) -> Record:
        table = self.load()
        authors = {seat.user_id: seat.name for seat in table.seats if seat.user_id}
        log = self.game.moves.order_by("number").values_list("data", "author_id", "made_at")
        moves = tuple(
            {**data, "by": authors.get(author_id or 0), "at": made_at.isoformat(timespec="seconds")}
            for data, author_id, made_at in log
        )
        names = tuple(seat.name for seat in table.seats)
        return Record(table.rules, self.tape.seed, names, moves).ending_at(table.position)

    def _keep(self, change: Change) -> None:
        if not writer.write([change]):
            raise Stale
        transaction.on_commit(partial(writer.announce, change.after))


def load_games(game_ids: list[int]) -> list[tuple[GameStore, Table] | Exception]:
    """What `load` would give or raise for each, in two queries."""
    found: dict[int, tuple[GameStore, Table] | Exception] = {}
    games, seats = instances(Game, _games(game_ids)), seat_rows(game_ids)
    for game in games:
        store = GameStore(game.pk)
        try:
            found[game.pk] = store, store.take(game, [s for s in seats if s.game_id == game.pk])
        except Exception as trouble:  # a damaged game must not keep the others out
            found[game.pk] = trouble
    return [found.get(game_id) or no_seat() for game_id in game_ids]


def announce_to_earlier_game(rematch_id: int) -> None:
    """The game of which this is the rematch offers it only while it can be joined."""
    for earlier_id in Game.objects.filter(rematch_id=rematch_id).values_list("pk", flat=True):
        earlier = GameStore(earlier_id)
        with earlier.lock() as table:
            is_gone = table.rematch is None or not table.rematch.players
            earlier.save(replace(table, rematch_id=None, rematch=None) if is_gone else table)
