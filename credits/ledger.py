"""The only writer of the ledger."""

from django.db import transaction
from django.db.models import Sum

from accounts.models import User
from credits.models import LedgerEntry


class TooFewCredits(Exception):
    def __init__(self, needed: int, balance: int) -> None:
        super().__init__(f"{needed} credits needed, {balance} left")
        self.needed = needed
        self.balance = balance


def balance(user: User) -> int:
    return LedgerEntry.objects.filter(user=user).aggregate(sum=Sum("amount"))["sum"] or 0


def adjust(user: User, amount: int, reason: str) -> None:
    LedgerEntry.objects.create(
        user=user, amount=amount, kind=LedgerEntry.Kind.ADJUSTMENT, reason=reason
    )


@transaction.atomic
def charge_for_game(user: User, game_id: int, seats: int) -> None:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if (left := balance(user)) < seats:
        raise TooFewCredits(seats, left)
    LedgerEntry.objects.create(
        user=user, amount=-seats, kind=LedgerEntry.Kind.GAME, game_id=game_id
    )


def refund_game(game_id: int) -> None:
    charge = LedgerEntry.objects.get(kind=LedgerEntry.Kind.GAME, game_id=game_id)
    LedgerEntry.objects.create(
        user=charge.user, amount=-charge.amount, kind=LedgerEntry.Kind.GAME_REFUND, game_id=game_id
    )
