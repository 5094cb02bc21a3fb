"""Games in the database."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from accounts.locks import lock_users
from accounts.prepared import prepared
from games import clocks
from games.authority import awaits_someone_new
from games.bus import bus, table_topic
from games.deadlines import due_at
from games.models import Game, Move, ScoreSheet
from games.refusals import NoAccess
from games.rules.record import Record
from games.rules.tape import Tape
from games.signals import game_closed
from games.stores.base import Entry, Store
from games.stores.plan import plan_move
from games.table import Rematch, Seat, SeatKind, Table, Venue, read_position
from games.tempo import read_tempo, write_tempo
from games.unnamed import in_readers_language


def seat_from(sheet: ScoreSheet) -> Seat:
    user = sheet.user
    return _seat(sheet, user.name if user else "", user is not None and not user.is_active)


def _seat(sheet: Any, profile_name: str, deactivated: bool) -> Seat:
    """`sheet` is a ScoreSheet, or a row with its columns."""
    return Seat(
        name=sheet.name,
        kind=SeatKind(sheet.kind),
        user_id=sheet.user_id,
        level=sheet.level,
        has_moved=sheet.has_moved,
        present=sheet.present,
        removed=sheet.removed,
        borrowed=tuple(sheet.borrowed.split()),
        by_link=sheet.by_link,
        browser=sheet.browser,
        profile_name=profile_name,
        deactivated=deactivated,
    )


@prepared
def sheet_rows(game_ids: Collection[int]) -> QuerySet[Any, Any]:
    """Rows that read like sheets, for a tenth of the cost, with two columns of their users."""
    sheets = ScoreSheet.objects.filter(game_id__in=game_ids)
    return sheets.annotate(profile_name=F("user__name"), active=F("user__is_active")).values_list()


def seat_in(row: Any) -> Seat:
    """The seat of one of `sheet_rows`."""
    return _seat(row, row.profile_name or "", row.user_id is not None and not row.active)


@prepared
def _game(game_id: int, *, locked: bool) -> QuerySet[Game]:
    games = Game.objects.filter(pk=game_id)
    return games.select_for_update(no_key=True) if locked else games


def table_of_rows(game: Game, rows: Iterable[Any]) -> Table:
    """With the game's `sheet_rows`."""
    return _table(game, tuple(map(seat_in, rows)))


def table_from(game: Game) -> Table:
    """A game's table. Prefetch `sheets` to make several without a query each."""
    return _table(game, tuple(map(seat_from, game.sheets.all())))


def _table(game: Game, seats: tuple[Seat, ...]) -> Table:
    ended = game.status == Game.Status.CLOSED
    revealed = timezone.now() >= game.closes_at if game.closes_at else ended
    return Table(
        id=game.pk,
        game=game.kind,
        venue=Venue(game.venue),
        position=read_position(game.kind, game.state),
        seats=seats if game.venue == Venue.MY_GAMES else in_readers_language(seats),
        seed_hash=Tape(bytes.fromhex(game.seed)).commitment,
        seed=game.seed if revealed else "",
        version=game.version,
        revision=game.revision,
        waiting_since=game.waiting_since,
        auto_turns=game.auto_turns,
        live_only=game.live_only,
        hinted=game.hinted,
        deleted=game.status == Game.Status.DELETED,
        gathering=game.unstarted and game.status == Game.Status.OPEN,
        closes_at=game.closes_at,
        watch_token=game.watch_token,
        rematch_id=game.rematch_id,
        options=game.options,
        clock=game.clock,
        tempo=read_tempo(game.tempo),
    )


def _whole_table(game: Game) -> Table:
    table = table_of_rows(game, sheet_rows([game.pk]))
    if game.rematch_id is None:
        return table
    sheets = ScoreSheet.objects.filter(game_id=game.rematch_id)
    rows = list(sheets.values_list("user_id", "browser", "game__status"))
    rematch = Rematch(
        over=any(status == Game.Status.CLOSED for _, _, status in rows),
        user_ids=tuple(user_id for user_id, _, _ in rows if user_id),
        browsers=tuple(browser for _, browser, _ in rows if browser),
    )
    return replace(table, rematch=rematch)


class GameStore(Store):
    def __init__(self, game_id: int) -> None:
        self.game_id = game_id

    @property
    def sheets(self) -> QuerySet[ScoreSheet]:
        return ScoreSheet.objects.filter(game_id=self.game_id)

    def load(self) -> Table:
        return _whole_table(self._fetch())

    def load_with_tape(self) -> tuple[Table, Tape]:
        game = self._fetch()
        return _whole_table(game), Tape(bytes.fromhex(game.seed))

    @contextmanager
    def lock(self) -> Iterator[tuple[Table, Tape]]:
        with transaction.atomic():
            self._game = self._fetch(locked=True)
            self._locked = _whole_table(self._game)
            yield self._locked, Tape(bytes.fromhex(self._game.seed))

    def lock_players(self) -> None:
        """Before `lock`, for work that also writes a player's ledger."""
        lock_users(*self.sheets.values_list("user_id", flat=True))

    def has_move(self, key: str) -> bool:
        return Move.objects.filter(game_id=self.game_id, key=key).exists()

    def save_move(self, before: Table, after: Table, entry: Entry) -> Table:
        plan = plan_move(before, after, entry)
        Move.objects.create(**plan.move)
        Game.objects.filter(pk=self.game_id).update(**plan.game)
        for number, columns in plan.sheets.items():
            self.sheets.filter(seat=number).update(**columns)
        if plan.closes:
            after = self._close(after, entry)
        self._announce(after)
        return after

    def save_change(self, **fields: object) -> Table:
        """Store a change that is no move, take in any made to the sheets, and tell open pages."""
        Game.objects.filter(pk=self.game_id).update(revision=self._game.revision + 1, **fields)
        self._game.refresh_from_db()
        table = _whole_table(self._game)
        if table.is_timed:
            table = self._locked = self._retime(table)
        else:
            self._keep_timer_true(table)
        self._announce(table)
        return table

    def save_with_wait(self, before: Table, after: Table, **fields: object) -> Table:
        """As `save_change`, but someone newly awaited does not inherit the time already waited."""
        if awaits_someone_new(before, after):
            fields |= {"waiting_since": timezone.now(), "nudge_due": True}
        return self.save_change(**fields)

    def mark_hinted(self) -> None:
        self.save_change(hinted=True)

    def record(self) -> Record:
        game = self._fetch()
        table = table_from(game)
        authors = {seat.user_id: seat.name for seat in table.seats if seat.user_id}
        log = game.moves.order_by("number").values_list("data", "author_id", "made_at")
        moves = tuple(
            {**data, "by": authors.get(author_id or 0), "at": made_at.isoformat(timespec="seconds")}
            for data, author_id, made_at in log
        )
        names = tuple(seat.name for seat in table.seats)
        return Record(table.rules, bytes.fromhex(game.seed), names, moves)

    def _fetch(self, locked: bool = False) -> Game:
        for game in _game(self.game_id, locked=locked):
            return game
        raise NoAccess(gettext_noop("You have no seat in this game."))

    def _retime(self, table: Table) -> Table:
        now = timezone.now()
        table = clocks.after_change(self._locked, table, now)
        timing = {"tempo": write_tempo(table.tempo), "due_at": due_at(table, now)}
        Game.objects.filter(pk=self.game_id).update(**timing)
        return table

    def _keep_timer_true(self, table: Table) -> None:
        """Start or stop the timer as the table needs. One that is running runs on."""
        due = due_at(table, timezone.now())
        if (due is None) != (self._game.due_at is None):
            Game.objects.filter(pk=self.game_id).update(due_at=due)

    def _close(self, table: Table, entry: Entry) -> Table:
        game_closed.send(Game, table=table, last_move=entry.move)
        return table if table.closes_at else replace(table, seed=self._game.seed)

    def _announce(self, table: Table) -> None:
        if table.venue == Venue.MY_GAMES:
            transaction.on_commit(partial(bus.publish, table_topic(table.id), table))
