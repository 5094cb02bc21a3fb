"""A blocked person's invitations and messages do not reach the one who blocked them."""

from collections.abc import Sequence
from contextlib import suppress

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from games.bus import BLOCKS_CHANGED, tell_user
from games.models import Block, SeatRow
from games.models.connection import open_connections
from games.rules.errors import Refusal
from games.seats import ways_out
from games.table import Table, Who
from games.table.authority import host_seat
from plumbing.pacing import giving_way
from plumbing.prepared import prepared

Sender = int | str  # a user's id, or a guest's browser


def sender_of(who: Who) -> Sender:
    return who.user_id or who.browser


def blocked_by(*user_ids: int | None) -> frozenset[Sender]:
    return frozenset[Sender]().union(*blocked_by_each(user_ids))


def blocked_by_each(user_ids: Sequence[int | None]) -> list[frozenset[Sender]]:
    blocks = _blocks_of(list(filter(None, user_ids)))
    return [
        frozenset(blocked or browser for blocker, blocked, browser in blocks if blocker == user_id)
        for user_id in user_ids
    ]


def blocked_either_way(user_id: int) -> frozenset[int]:
    """Those whom the user has blocked, and those who have blocked the user."""
    pairs = _blocks_of([user_id])
    return frozenset(other if one == user_id else one for one, other, _ in pairs if other)


def unwelcome_at(table: Table) -> frozenset[Sender]:
    host = host_seat(table)
    return blocked_by(table.payer_id, None if host is None else table.seats[host].user_id)


@prepared
def _blocks_of(user_ids: list[int]) -> QuerySet[Block, tuple[int, int | None, str]]:
    pairs = Block.objects.values_list("user_id", "blocked_id", "browser")
    return pairs.filter(user__in=user_ids).union(pairs.filter(blocked__in=user_ids))


def block_guest(user: User, browser: str, name: str) -> None:
    if browser not in blocked_by(user.pk):
        Block.objects.create(user=user, browser=browser, guest_name=name)
        tell_user(user.pk, BLOCKS_CHANGED)


def block(user: User, other: User) -> None:
    Block.objects.get_or_create(user=user, blocked=other)
    tell_user(user.pk, BLOCKS_CHANGED)
    decline_blocked_invitations(SeatRow.objects.filter(user=user))


def unblock(user: User, which: Q) -> None:
    Block.objects.filter(which, user=user).delete()
    tell_user(user.pk, BLOCKS_CHANGED)


def decline_blocked_invitations(rows: QuerySet[SeatRow]) -> None:
    """Leave the games, never opened, of an owner who is blocked. To the owner it is any leaving."""
    blocked = Block.objects.filter(user=OuterRef("user"), blocked=OuterRef("game__owner"))
    at_table = open_connections().filter(user=OuterRef("user"), game=OuterRef("game"))
    waiting = rows.filter(Exists(blocked), ~Exists(at_table), unanswered=True, has_moved=False)
    for row in giving_way(list(waiting)):
        if row.user:
            with suppress(Refusal):  # the game has ended or gone meanwhile
                ways_out.leave(row.game_id, row.user)
