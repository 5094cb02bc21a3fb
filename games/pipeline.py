"""The one road that every move takes: lock, check, ask the rules, save."""

from django.utils import timezone
from django.utils.translation import gettext_noop
from msgspec import to_builtins
from msgspec.structs import replace

from games import authority, bots, clocks, deadlines
from games.attempts import Attempt
from games.refusals import NotAllowed, Stale
from games.rules.game import put, require_seat
from games.rules.moves import Choose, Keep, Move, Pass, Resign, Roll, by_seat, write_move
from games.rules.record import MAX_MOVES
from games.rules.sheet import SheetPosition
from games.rules.tape import Tape
from games.stores.base import Entry, MoveStore
from games.table import OWNER_SEAT, Actor, Mode, Seat, Table

STAND_IN_LEVEL = "normal"


def submit(store: MoveStore, actor: Actor, attempt: Attempt) -> Table:
    """Make a person's move, or the bot's step that their page asks for. Raises a Refusal."""
    if attempt.is_bot_step:
        table = store.load()
        if not wants_bot_step(table, actor, attempt):
            return table
        return submit_bot_move(store, table.version, bot_move(table))
    with store.lock() as (table, tape):
        viewer = authority.viewer_of(table, actor)
        if store.has_move(attempt.key):
            return table
        move = table.rules.read_move(attempt.fields)
        faced = _facing_mover(table, move)
        if attempt.version is not None and faced.has_moved_on(attempt.version):
            raise Stale
        authority.check_move(faced, viewer, move)
        return _play(store, table, tape, move, attempt.key, actor.user_id, faced=faced)


def _facing_mover(table: Table, move: Move) -> Table:
    if not table.options.together or table.over or move.seat is None:
        return table
    if move.seat not in range(len(table.seats)):
        require_seat(table.position, move.seat)
    return table.facing(move.seat)


def wants_bot_step(table: Table, actor: Actor, attempt: Attempt) -> bool:
    """Every open page asks for a bot's next step; all but the first find it already made."""
    if authority.viewer_of(table, actor).mode == Mode.WATCH:
        raise NotAllowed(gettext_noop("Spectators cannot move."))
    return table.bot_to_move and attempt.version == table.version


def bot_move(table: Table) -> Move:
    """Think outside any lock, from the position alone."""
    seat = deadlines.next_bot(table)
    position, level = table.rules.facing(table.position, seat), table.seats[seat].level
    if not level and isinstance(position, SheetPosition) and position.sheets[seat].hand.pencil:
        move: Move = Pass()  # the stand-in respects a box that the player has chosen
    else:
        move = bots.next_move(table.game, level or STAND_IN_LEVEL, position)
    return move if table.rules.has_turns else by_seat(move, seat)


def submit_bot_move(store: MoveStore, version: int, move: Move, by_timer: bool = False) -> Table:
    with store.lock() as (table, tape):
        faced = _facing_mover(table, move)
        by_bot = faced.turn in table.bot_seats
        # With a clock, a player can take their seat back from the stand-in without a move.
        if faced.has_moved_on(version) or table.deleted or (table.clock and not by_bot):
            return table
        key = f"bot:{table.version}"
        return _play(store, table, tape, move, key, None, faced, by_bot=by_bot, by_timer=by_timer)


def remove_absent_player(store: MoveStore, actor: Actor, seat: int) -> Table:
    """Resign a seat on behalf of those whom it has kept waiting for days."""
    with store.lock() as (table, tape):
        viewer = authority.viewer_of(table, actor)
        wait = authority.wait_at(table, timezone.now())
        if seat != authority.removable_seat(table, viewer, wait):
            raise NotAllowed(
                gettext_noop("Only a player who has kept the game waiting 3 days can be removed.")
            )
        key = f"removal:{table.version}"
        return _play(store, table, tape, Resign(seat), key, actor.user_id, removal=True)


def resign_departed_player(store: MoveStore, seat: int) -> Table:
    """Resign the seat of a deleted account, even while other seats are still open."""
    with store.lock() as (table, tape):
        return _play(store, table, tape, Resign(seat), f"departure:{table.version}", None)


def _play(
    store: MoveStore,
    table: Table,
    tape: Tape,
    move: Move,
    key: str,
    author_id: int | None,
    faced: Table | None = None,
    removal: bool = False,
    by_bot: bool = False,
    by_timer: bool = False,
) -> Table:
    now = timezone.now()
    if table.closes_at and now >= table.closes_at:
        raise NotAllowed(gettext_noop("This day has closed."))
    # Each seat keeps room to resign, so that even an endless game can end and be replayed.
    if table.version >= MAX_MOVES - len(table.seats) and not isinstance(move, Resign):
        raise NotAllowed(
            gettext_noop("This game has reached the limit of %(limit)d moves."), limit=MAX_MOVES
        )
    position = table.rules.play(table.position, move, tape)
    faced = faced or _facing_mover(table, move)
    seat = faced.position.turn
    if isinstance(move, Pass) and (position.turn is None or not table.rules.has_turns):
        move = Pass(seat=move.seat)  # its target is ignored, so the log need not keep nonsense
    data = write_move(move)
    if isinstance(move, Roll):
        data["throw"] = to_builtins(position.throw)
    if by_bot and not table.seats[seat].level:
        data["stand_in"] = True
    seats = _seats_after(faced, move, author_id, by_bot)
    auto_turns = table.auto_turns
    if removal and isinstance(move, Resign):
        seats = put(seats, move.seat, replace(seats[move.seat], removed=True))
        auto_turns = auto_turns or move.seat == OWNER_SEAT
    # Fiddling with dice or the pencil does not end a wait.
    ends_wait = not isinstance(move, Keep | Choose | Resign)
    after = replace(
        table,
        waiting_since=now if ends_wait else table.waiting_since,
        position=position,
        seats=seats,
        auto_turns=auto_turns,
        version=table.version + 1,
        revision=table.revision + 1,
    )
    after = clocks.after_move(faced, after, move, by_bot, now)
    if not ends_wait and authority.awaits_someone_new(table, after):
        after = replace(after, waiting_since=now)
    return store.save_move(table, after, Entry(key, move, data, seat, author_id, now, by_timer))


def _seats_after(table: Table, move: Move, author_id: int | None, by_bot: bool) -> tuple[Seat, ...]:
    """Note that the author has moved, and whether they chose a box for another user."""
    seats = table.seats
    own = table.seat_of(author_id)
    if own is not None and not seats[own].has_moved:
        seats = put(seats, own, replace(seats[own], has_moved=True))
    turn = table.position.turn
    if isinstance(move, Choose) and seats[turn].user_id is not None:
        borrowed = tuple(box for box in seats[turn].borrowed if box != move.box)
        if own != turn and not by_bot:
            borrowed += (move.box,)
        seats = put(seats, turn, replace(seats[turn], borrowed=borrowed))
    return seats
