"""The one road that every move takes: check, ask the rules, save."""

from django.utils import timezone
from django.utils.translation import gettext_noop
from msgspec import to_builtins
from msgspec.structs import replace

from games.play.attempts import Attempt
from games.play.stores.base import Store
from games.rules.game import put, require_seat
from games.rules.moves import Choose, Keep, Move, Pass, Resign, Roll, write_move
from games.rules.record import MAX_MOVES
from games.rules.tape import Tape
from games.table import Actor, Seat, Table, authority, clocks
from games.table.changes import Change, Entry, change_of
from games.table.refusals import NotAllowed, Stale, time_is_up


def submit(store: Store, actor: Actor, attempt: Attempt) -> Table:
    """Make a person's move, unless it is in the log already. Raises a Refusal."""
    with store.lock() as table:
        authority.viewer_of(table, actor)
        if store.has_move(attempt.key):
            return table
        return store.commit(judge(table, store.tape, actor, attempt))


def judge(table: Table, tape: Tape, actor: Actor, attempt: Attempt) -> Change:
    """What a person's move would change. It reads and writes nothing."""
    viewer, move = authority.viewer_of(table, actor), table.rules.read_move(attempt.fields)
    faced = _facing_mover(table, move)
    if attempt.version is not None and faced.has_moved_on(attempt.version):
        raise Stale
    authority.check_move(faced, viewer, move)
    return _play(table, faced, tape, move, attempt.key, actor.user_id)


def submit_bot_move(store: Store, version: int, move: Move) -> Table:
    with store.lock() as table:
        faced = _facing_mover(table, move)
        by_bot = faced.turn in table.bot_seats
        # A player can take their seat back from the stand-in without a move.
        if faced.has_moved_on(version) or table.deleted or (table.is_timed and not by_bot):
            return table
        key = f"bot:{table.version}"
        return store.commit(_play(table, faced, store.tape, move, key, None, by_bot))


def resign_for(store: Store, table: Table, seat: int, author_id: int | None = None) -> Table:
    """For a player who is gone, even while other seats are still open. Needs the lock."""
    move, key = Resign(seat), f"departure:{table.version}"
    return store.commit(_play(table, _facing_mover(table, move), store.tape, move, key, author_id))


def _facing_mover(table: Table, move: Move) -> Table:
    if not table.options.together or table.over or move.seat is None:
        return table
    if move.seat not in range(len(table.seats)):
        require_seat(table.position, move.seat)
    return table.facing(move.seat)


def _play(
    table: Table,
    faced: Table,
    tape: Tape,
    move: Move,
    key: str,
    author_id: int | None,
    by_bot: bool = False,
) -> Change:
    now = timezone.now()
    if table.closes_at and now >= table.closes_at:
        raise time_is_up()
    # Each seat keeps room to resign, so that even an endless game can end and be replayed.
    if table.version >= MAX_MOVES - len(table.seats) and not isinstance(move, Resign):
        raise NotAllowed(
            gettext_noop("This game has reached the limit of %(limit)d moves."), limit=MAX_MOVES
        )
    position = table.rules.play(table.position, move, tape)
    seat = faced.position.turn
    if isinstance(move, Pass) and (position.turn is None or not table.rules.has_turns):
        move = Pass(seat=move.seat)  # its target is ignored, so the log need not keep nonsense
    data = write_move(move)
    if isinstance(move, Roll):
        data["throw"] = to_builtins(position.throw)
    if by_bot and not table.seats[seat].level:
        data["stand_in"] = True
    # Fiddling with dice or the pencil does not end a wait.
    ends_wait = not isinstance(move, Keep | Choose | Resign)
    after = replace(
        table,
        waiting_since=now if ends_wait else table.waiting_since,
        position=position,
        seats=_seats_after(faced, move, author_id, by_bot),
        version=table.version + 1,
        seed=tape.seed.hex() if position.turn is None and not table.closes_at else table.seed,
    )
    after = clocks.after_move(faced, after, move, by_bot, now)
    return change_of(table, after, now, Entry(key, move, data, seat, author_id))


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
