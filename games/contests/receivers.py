from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_clearing, account_erasing, data_requested
from games.contests import challenges, day_ranks
from games.models import Challenge, Entry
from games.play.signals import game_closed
from games.table import Table, Venue
from games.table.seat_names import ERASED_NAME


@receiver(game_closed)
def count_daily(table: Table, **_: Any) -> None:
    if table.venue == Venue.DAILY:
        day_ranks.count(Entry.objects.filter(game=table.id))


@receiver(game_closed)
def tell_of_challenge(table: Table, **_: Any) -> None:
    if table.venue == Venue.CHALLENGE:
        challenges.tell_makers(table.id)


@receiver(account_erasing)
def hide_challenges(user: User, **_: Any) -> None:
    for challenge in Challenge.objects.filter(maker__user=user, withdrawn=False):
        challenges.withdraw(challenge)


@receiver(data_requested)
def export(user: User, **_: Any) -> dict[str, object]:
    own = Entry.objects.filter(user=user).select_related("contest").order_by("contest__day", "pk")
    return {
        "daily_attempts": [
            {
                "kind": entry.contest.kind,
                "day": entry.contest.day,
                "game": entry.game_id,
                "second_try": entry.second_try,
                "ranked": entry.ranked,
                "total": entry.total,
            }
            for entry in own.filter(contest__venue=Venue.DAILY).defer("contest__perfect_moves")
        ],
        "challenges": [
            {
                "link": entry.contest.address,
                "made_by_you": entry.contest.challenge.maker_id == entry.pk,
                "withdrawn": entry.contest.challenge.withdrawn,
                "closes_at": entry.contest.closes_at,
                "name": entry.name,
                "game": entry.game_id,
                "total": entry.total,
            }
            for entry in own.filter(contest__venue=Venue.CHALLENGE).select_related(
                "contest__challenge"
            )
        ],
    }


@receiver(account_clearing)
def clear(user: User, **_: Any) -> Iterator[object]:
    """The totals stay, without a name, so that nobody else's rank changes."""
    yield Entry.objects.filter(user=user).update(user=None, name=ERASED_NAME)
