"""From one level of bot to the next."""

from collections.abc import Sequence

from games.seats.lineup import bot_seat
from games.table import Seat, Table
from games.table.catalogue import Listing, listing_of
from games.table.opponents import Opponent

# Of the winner's total. A narrower win says more about the dice than about the players.
CLEAR_MARGIN = 0.15


def next_opponent(listing: Listing, seats: Sequence[Seat]) -> Opponent | None:
    """The level above these seats' bots, if there is one."""
    levels = {seat.level for seat in seats}
    ranks = [rank for rank, level in enumerate(listing.levels) if level in levels]
    return next(iter(listing.opponents[max(ranks) + 1 :]), None) if ranks else None


def earned(table: Table) -> Opponent | None:
    """Whom to offer to someone who has clearly beaten their bots."""
    own, *others = table.rules.totals(table.position)
    has_won = table.rules.winners(table.position) == (0,)
    if has_won and others and own - max(others) >= CLEAR_MARGIN * own:
        return next_opponent(listing_of(table.rules), table.seats)
    return None


def one_level_up(listing: Listing, seats: Sequence[Seat]) -> list[Seat]:
    harder, again = next_opponent(listing, seats), list[Seat]()
    for seat in seats:
        again.append(bot_seat(harder.level, again) if harder and seat.level else seat)
    return again
