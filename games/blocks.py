"""A blocked user's invitations and messages do not reach the one who blocked them."""

from django.db.models import Q

from accounts.models import User
from games.bus import BLOCKS_CHANGED, tell_user
from games.models import Block


def blocked_by(user_id: int) -> frozenset[int]:
    return frozenset(Block.objects.filter(user_id=user_id).values_list("blocked_id", flat=True))


def blocked_either_way(user_id: int) -> frozenset[int]:
    """Those whom the user has blocked, and those who have blocked the user."""
    pairs = Block.objects.filter(Q(user_id=user_id) | Q(blocked_id=user_id))
    return frozenset(
        blocked if blocker == user_id else blocker
        for blocker, blocked in pairs.values_list("user_id", "blocked_id")
    )


def block(user: User, other: User) -> None:
    Block.objects.get_or_create(user=user, blocked=other)
    tell_user(user.pk, BLOCKS_CHANGED)


def unblock(user: User, other: User) -> None:
    Block.objects.filter(user=user, blocked=other).delete()
    tell_user(user.pk, BLOCKS_CHANGED)
