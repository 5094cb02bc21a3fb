"""A blocked user's invitations and messages do not reach the one who blocked them."""

from contextlib import suppress

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from accounts.pacing import giving_way
from accounts.prepared import prepared
from games import ways_out
from games.bus import BLOCKS_CHANGED, tell_user
from games.models import Block, ScoreSheet
from games.rules.errors import Refusal


def blocked_by(user_id: int) -> frozenset[int]:
    return frozenset(blocked for blocker, blocked in _blocks_of(user_id) if blocker == user_id)


def blocked_either_way(user_id: int) -> frozenset[int]:
    """Those whom the user has blocked, and those who have blocked the user."""
    return frozenset(
        blocked if blocker == user_id else blocker for blocker, blocked in _blocks_of(user_id)
    )


@prepared
def _blocks_of(user_id: int) -> QuerySet[Block, tuple[int, int]]:
    pairs = Block.objects.filter(Q(user_id=user_id) | Q(blocked_id=user_id))
    return pairs.values_list("user_id", "blocked_id")


def block(user: User, other: User) -> None:
    Block.objects.get_or_create(user=user, blocked=other)
    tell_user(user.pk, BLOCKS_CHANGED)
    decline_blocked_invitations(ScoreSheet.objects.filter(user=user))


def unblock(user: User, other: User) -> None:
    Block.objects.filter(user=user, blocked=other).delete()
    tell_user(user.pk, BLOCKS_CHANGED)


def decline_blocked_invitations(sheets: QuerySet[ScoreSheet]) -> None:
    """Leave the games, never opened, of an owner who is blocked. To the owner it is any leaving."""
    blocked = Block.objects.filter(user=OuterRef("user"), blocked=OuterRef("game__owner"))
    waiting = sheets.filter(Exists(blocked), unanswered=True, present=False, has_moved=False)
    for sheet in giving_way(list(waiting)):
        if sheet.user:
            with suppress(Refusal):  # the game has ended or gone meanwhile
                ways_out.leave(sheet.game_id, sheet.user)
