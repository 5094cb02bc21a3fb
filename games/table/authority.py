"""Who may do what at a table. The pipeline enforces these answers, and pages disable by them."""

import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import IntEnum

from django.utils.translation import gettext_noop

from games.rules.moves import Move, Pass, Resign
from games.rules.sheet import SheetRules
from games.table import Actor, Mode, SeatKind, Table, Venue, Viewer, once_per_table
from games.table.refusals import NoAccess, NotAllowed, no_seat, time_is_up

AUTO_TURNS_AFTER = timedelta(minutes=2)
REMOVAL_AFTER = timedelta(days=3)


class Wait(IntEnum):
    """How long the table has stood still."""

    SHORT = 0
    MINUTES = 1
    DAYS = 2


def wait_at(table: Table, now: datetime) -> Wait:
    waited = now - table.waiting_since
    if waited >= REMOVAL_AFTER:
        return Wait.DAYS
    return Wait.MINUTES if waited >= AUTO_TURNS_AFTER else Wait.SHORT


def viewer_of(table: Table, actor: Actor) -> Viewer:
    if table.deleted:
        raise NoAccess(gettext_noop("This game has been deleted."))
    if actor.mode == Mode.WATCH:
        if table.watch_token and secrets.compare_digest(table.watch_token, actor.watch_token):
            return Viewer(Mode.WATCH)
        raise NoAccess(gettext_noop("This link for watching is no longer valid."))
    if table.holder and not table.holder.is_among(actor):
        raise no_seat()
    if table.venue != Venue.MY_GAMES and actor.mode == Mode.SOLO:
        return Viewer(Mode.SOLO)
    seat = table.seat_held_by(actor)
    if seat is None:
        raise no_seat()
    viewer = Viewer(actor.mode, seat)
    return viewer if may_play_local(table, viewer) else Viewer(Mode.LIVE, seat)


def may_play_local(table: Table, viewer: Viewer) -> bool:
    """Local play reaches the others' sheets, and a link may have brought a stranger."""
    by_link = viewer.seat is not None and table.seats[viewer.seat].by_link
    return not table.live_only and not by_link


def hands_out_turns(table: Table) -> bool:
    """Whether a turn of this game ends by someone giving the dice on."""
    return table.rules.hands_out_turns


def is_pencilled(table: Table) -> bool:
    if table.turn is None or not hands_out_turns(table):
        return False
    return table.position.sheets[table.turn].hand.pencil is not None


def is_decided(table: Table) -> bool:
    """Whether all that is left of the turn is to ink its box."""
    rules = table.rules
    if not is_pencilled(table) or not isinstance(rules, SheetRules):
        return False
    return not rules.rolls_for_call(table.position.sheets[table.turn])


def plays_on_alone(table: Table) -> bool:
    """Whether no other seat has a box left."""
    return bool(table.position.next_seat(table.turn) == table.turn)


def is_owner(table: Table, viewer: Viewer) -> bool:
    return viewer.seat == table.owner_seat


def host_seat(table: Table) -> int | None:
    """Who has the owner's rights: the owner or, once they are gone, the first user still in."""
    owner = table.owner_seat
    for number in (owner, *range(len(table.seats))):
        seat = table.seats[number]
        still_here = not seat.removed if number == owner else not table.position.out[number]
        if seat.user_id is not None and still_here and not seat.deactivated:
            return number
    return None


def is_host(table: Table, viewer: Viewer) -> bool:
    return viewer.seat is not None and viewer.seat == host_seat(table)


@once_per_table
def keeper_seat(table: Table) -> int | None:
    """Who plays the guests and keeps the game moving: the host, unless they resigned and went."""
    host = host_seat(table)
    if host is not None and (table.seats[host].present or not table.position.out[host]):
        return host
    heirs = [
        n for n in table.people if table.seats[n].has_device and not table.seats[n].deactivated
    ]
    return min(heirs, key=lambda number: table.seats[number].user_id is None, default=host)


def is_keeper(table: Table, viewer: Viewer) -> bool:
    return viewer.seat is not None and viewer.seat in (host_seat(table), keeper_seat(table))


def is_payer(table: Table, viewer: Viewer) -> bool:
    return viewer.seat is not None and viewer.seat == table.seat_of(table.payer_id)


def is_owner_playing(table: Table) -> bool:
    return host_seat(table) == table.owner_seat and not table.position.out[table.owner_seat]


def has_auto_turns(table: Table) -> bool:
    """Whether the dice go round by themselves, as they must when no owner can hand them on."""
    return table.auto_turns or not is_owner_playing(table)


def is_guest(table: Table, viewer: Viewer) -> bool:
    """Whether it is the viewer's browser that holds their seat, and no account."""
    return viewer.seat is not None and table.seats[viewer.seat].user_id is None


@once_per_table
def awaited_seat(table: Table) -> int | None:
    """The seat whose player the game is waiting for."""
    if table.turn is None or table.turn not in table.thinking:
        return None
    if table.seats[table.turn].is_hosted:
        return keeper_seat(table)
    needs_owner = is_decided(table) and not has_auto_turns(table) and not plays_on_alone(table)
    return table.owner_seat if needs_owner else table.turn


def player_of(table: Table, seat: int) -> int | None:
    """The seat of whoever plays this one."""
    return keeper_seat(table) if table.seats[seat].is_hosted else seat


@once_per_table
def awaited_seats(table: Table) -> frozenset[int]:
    """Every seat whose player can go on. All at once, `awaited_seat` is the furthest behind."""
    if table.options.together:
        players = {player_of(table, seat) for seat in table.thinking}
    else:
        players = {awaited_seat(table)}
    return frozenset(seat for seat in players if seat is not None)


def awaits_someone_new(before: Table, after: Table) -> bool:
    if after.options.together:
        return bool(awaited_seats(after) - awaited_seats(before))
    return awaited_seat(after) != awaited_seat(before) and not after.over


def as_faced(table: Table, viewer: Viewer) -> Table:
    """All at once, the table with the dice that this viewer is to handle next, or their own."""
    if not table.options.together or viewer.seat is None or table.over:
        return table
    own = [seat for seat in table.thinking if plays_seat(table, viewer, seat)]
    return table.facing(next_in_hand(table, own, viewer.seat) if own else viewer.seat)


def next_in_hand(table: Table, seats: Iterable[int], own: int | None) -> int:
    """A device that plays several seats finishes one turn, then takes the seat furthest behind."""

    def urgency(seat: int) -> tuple[bool, int, bool]:
        sheet = table.position.sheets[seat]
        return not sheet.hand.rolls, sheet.round, seat != own

    return min(seats, key=urgency)


def plays_seat(table: Table, viewer: Viewer, number: int) -> bool:
    seat = table.seats[number]
    if seat.kind == SeatKind.BOT:
        return False
    if viewer.mode == Mode.SOLO or viewer.seat == number:
        return True
    if seat.is_hosted and is_keeper(table, viewer):
        return True
    return viewer.mode == Mode.LOCAL and not seat.present


def _why_nobody_plays(table: Table, viewer: Viewer) -> NotAllowed | None:
    if viewer.mode == Mode.WATCH:
        return NotAllowed(gettext_noop("Spectators cannot move."))
    if table.over:
        return NotAllowed(gettext_noop("The game is over."))
    if table.out_of_time:
        return time_is_up()
    if viewer.seat is not None and table.seats[viewer.seat].removed:
        return NotAllowed(gettext_noop("You have been removed from this game."))
    if table.is_lobby:
        return NotAllowed(gettext_noop("Play starts when the owner presses Start."))
    if table.open_seats:
        return NotAllowed(gettext_noop("Play starts once every seat is filled."))
    return None


def why_not_play(table: Table, viewer: Viewer) -> NotAllowed | None:
    """Why the viewer may not handle the dice now, if there is a reason."""
    if (reason := _why_nobody_plays(table, viewer)) or table.turn is None:
        return reason
    seat, pace = table.seats[table.turn], table.tempo.of(table.turn)
    if plays_seat(table, viewer, table.turn):
        if pace.covered and not pace.is_away:
            return NotAllowed(gettext_noop("The stand-in is finishing this turn."))
        if table.turn not in table.movers:
            return NotAllowed(gettext_noop("Wait for the others to catch up."))
        return None
    if viewer.mode == Mode.LOCAL and seat.kind != SeatKind.BOT:
        return NotAllowed(
            gettext_noop("%(name)s is at the live table and plays this seat."), name=seat.name
        )
    if table.options.together:
        return NotAllowed(gettext_noop("That seat is not yours to play."))
    return NotAllowed(gettext_noop("It is %(name)s’s turn."), name=seat.name)


def may_give_turns(table: Table, viewer: Viewer) -> bool:
    """Whether the viewer may hand the dice to any seat, with or without a box pencilled."""
    if _why_nobody_plays(table, viewer) or table.bot_to_move or table.options.together:
        return False
    if is_owner(table, viewer) and is_owner_playing(table):
        return True
    return viewer.mode == Mode.LOCAL and not why_not_play(table, viewer)


def may_confirm(table: Table, viewer: Viewer) -> bool:
    """Whether the viewer may ink a pencilled box and let the dice go on in order."""
    if may_give_turns(table, viewer):
        return True
    if why_not_play(table, viewer):
        return False
    if table.options.together:
        return True
    return viewer.mode == Mode.SOLO or has_auto_turns(table) or plays_on_alone(table)


def resignable_seats(table: Table, viewer: Viewer) -> tuple[int, ...]:
    if _why_nobody_plays(table, viewer) or viewer.seat is None:
        return ()
    hosting = is_keeper(table, viewer)
    return tuple(
        number
        for number, seat in enumerate(table.seats)
        if not table.position.out[number]
        and (number == viewer.seat or (hosting and seat.is_hosted))
    )


def movable_seats(table: Table, viewer: Viewer) -> tuple[int, ...]:
    """The guests' seats that this viewer may hand to a device, or take onto their own."""
    if table.over or table.is_lobby or not is_host(table, viewer):
        return ()
    return tuple(
        number
        for number, seat in enumerate(table.seats)
        if seat.kind == SeatKind.GUEST and not table.position.out[number]
    )


def dismissable_seats(table: Table, viewer: Viewer) -> tuple[int, ...]:
    """The guests whom this viewer may send away, even once they have resigned or it is all over."""
    if table.is_lobby or not is_host(table, viewer):
        return ()
    return tuple(number for number, seat in enumerate(table.seats) if seat.browser)


def removable_seat(table: Table, viewer: Viewer, wait: Wait) -> int | None:
    """The seat that this viewer may remove for keeping the game waiting."""
    if viewer.seat is None or table.position.out[viewer.seat] or is_guest(table, viewer):
        return None
    awaited = awaited_seat(table)
    if awaited is None or viewer.seat in awaited_seats(table):
        return None
    if wait < Wait.DAYS and not table.seats[awaited].deactivated:
        return None
    # An owner who has resigned can still hold up a guest's turn.
    return table.turn if table.position.out[awaited] else awaited


def may_switch_auto_turns(table: Table, viewer: Viewer, wait: Wait) -> bool:
    if viewer.seat is None or table.over or not hands_out_turns(table):
        return False
    # Or a player's time could run out while they wait for the owner.
    if not is_owner_playing(table) or (table.clock and table.auto_turns):
        return False
    if is_owner(table, viewer):
        return True
    return not table.auto_turns and wait >= Wait.MINUTES and awaited_seat(table) == table.owner_seat


def may_pause(table: Table, viewer: Viewer) -> bool:
    return table.clock > 0 and is_keeper(table, viewer) and not _why_nobody_plays(table, viewer)


def idle_seats(table: Table, viewer: Viewer, wait: Wait) -> tuple[int, ...]:
    """The seats for whose turn this viewer may call the stand-in."""
    if table.clock or not is_keeper(table, viewer):
        return ()
    awaited = awaited_seats(table) - {viewer.seat}
    return tuple(
        seat
        for seat in table.holding_up
        if seat in awaited and seat in table.thinking
        if wait >= Wait.MINUTES or table.tempo.of(seat).missed
    )


def away_seats(table: Table, viewer: Viewer) -> tuple[int, ...]:
    """The seats that this viewer may take back from the stand-in."""
    if _why_nobody_plays(table, viewer):
        return ()
    away = (seat for seat, pace in sorted(table.tempo.seats.items()) if pace.is_away)
    return tuple(s for s in away if not table.position.out[s] and plays_seat(table, viewer, s))


def may_arrange(table: Table, viewer: Viewer) -> bool:
    """Whether the viewer decides who sits at a table that has not started."""
    return is_owner(table, viewer) or is_payer(table, viewer)


def may_leave(table: Table, viewer: Viewer) -> bool:
    if viewer.seat is None:
        return False
    if table.is_lobby or is_guest(table, viewer):
        return not is_payer(table, viewer)
    if is_owner(table, viewer) or table.over:
        return False
    return not table.seats[viewer.seat].has_moved and not table.position.out[viewer.seat]


def may_delete(table: Table, viewer: Viewer) -> bool:
    """Whether Delete is taken. `ways_out.would_delete` says if it does more than Leave."""
    if table.is_lobby:
        return is_payer(table, viewer)
    if is_owner(table, viewer):
        return not table.rolled
    return may_leave(table, viewer) and not is_guest(table, viewer)


def has_one_person(table: Table) -> bool:
    return sum(seat.kind != SeatKind.BOT for seat in table.seats) == 1


def may_hint(table: Table, viewer: Viewer) -> bool:
    """Hints are for the demo and for one person among bots."""
    return has_one_person(table) and not table.is_entry and viewer.mode != Mode.WATCH


def check_move(table: Table, viewer: Viewer, move: Move) -> None:
    """Refuse a move that is not this viewer's to make. Its legality is for the rules."""
    if reason := _why_nobody_plays(table, viewer):
        raise reason
    if table.options.real_dice:
        return  # whoever holds the pad writes for everyone
    if isinstance(move, Resign):
        if move.seat not in resignable_seats(table, viewer):
            raise NotAllowed(gettext_noop("You cannot resign that seat."))
    elif isinstance(move, Pass) and not table.options.together:
        _check_pass(table, viewer, move)
    elif reason := why_not_play(table, viewer):
        raise reason


def _check_pass(table: Table, viewer: Viewer, move: Pass) -> None:
    if may_give_turns(table, viewer):
        return
    if reason := why_not_play(table, viewer):
        raise reason
    if not may_confirm(table, viewer):
        raise NotAllowed(gettext_noop("Only the owner gives turns."))
    if not is_pencilled(table):
        raise NotAllowed(gettext_noop("Choose a box first."))
    if move.to not in (None, table.position.next_seat(table.turn)):
        raise NotAllowed(gettext_noop("The dice go to the next player in order."))
