"""What circles do when a game ends, when sheets are offered or edited, and when
an account is downloaded or deleted."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.dispatch import receiver

from accounts.export import in_pages
from accounts.models import User
from accounts.signals import account_clearing, account_erasing, data_requested
from circles import counting, house_sheets, membership
from circles.models import Membership, RatingChange, Score
from games.play.signals import game_closed
from games.rules.design import Design
from games.rules.moves import Move
from games.sheets.offers import Offer
from games.sheets.signals import offers_requested, sheet_changed
from games.table import Table
from games.table.refusals import NoAccess
from plumbing.pacing import deleting

SCORE_FIELDS = [
    field.attname for field in Score._meta.concrete_fields if field.name not in ("id", "user")
]


@receiver(game_closed)
def count_game(table: Table, last_move: Move, **_: Any) -> None:
    counting.count_game(table, last_move)


@receiver(offers_requested)
def offer_house_sheets(user: User, **_: Any) -> list[Offer]:
    return house_sheets.offers_to(user)


@receiver(sheet_changed)
def follow_edit(user: User, before: Design, after: Design, **_: Any) -> list[str]:
    return house_sheets.follow(user, before, after)


@receiver(account_erasing)
def erase(user: User, **_: Any) -> None:
    for circle in membership.circles_of(user).order_by("pk"):
        with suppress(NoAccess):  # removed meanwhile
            membership.leave(circle.pk, user)


@receiver(account_clearing)
def clear(user: User, **_: Any) -> Iterator[int]:
    yield from deleting(Score.objects.filter(user=user))
    yield from deleting(RatingChange.objects.filter(user=user))


@receiver(data_requested)
def export(user: User, **_: Any) -> dict[str, object]:
    changes = RatingChange.objects.filter(user=user)
    return {
        "circles": [
            {
                "id": own.circle_id,
                "name": own.circle.name,
                "in_charge": own.circle.owner_id == user.pk,
                "joined_at": own.joined_at,
                "active_at": own.active_at,
            }
            for own in Membership.objects.filter(user=user).select_related("circle").order_by("pk")
        ],
        "circle_scores": in_pages(Score.objects.filter(user=user), *SCORE_FIELDS),
        "circle_ratings": in_pages(
            changes, "circle_id", "kind", "game_id", "mu", "sigma", "made_at"
        ),
    }
