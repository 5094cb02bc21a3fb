"""The only writer of the ledger.

Each entry carries the balance after it, so a balance is one indexed read.
"""

from uuid import UUID

from django.conf import settings
from django.db import transaction

from accounts.locks import lock_users
from accounts.models import User
from credits.models import FreeGame, LedgerEntry, Purchase

Kind = LedgerEntry.Kind


class TooFewCredits(Exception):
    def __init__(self, needed: int, balance: int) -> None:
        super().__init__(f"{needed} credits needed, {balance} left")
        self.needed = needed
        self.balance = balance


def balance(user: User) -> int:
    return latest(user.pk)[1]


def latest(user_id: int) -> tuple[int, int]:
    """How many entries the user has, and their balance."""
    entries = LedgerEntry.objects.filter(user_id=user_id).order_by("-number")
    return entries.values_list("number", "balance").first() or (0, 0)


@transaction.atomic
def adjust(user: User, amount: int, reason: str, form_key: UUID | None = None) -> LedgerEntry:
    """The same `form_key` again gives the same entry."""
    lock_users(user.pk)
    return made_by_form(user, form_key) or _append(
        user.pk, Kind.ADJUSTMENT, amount, reason=reason, form_key=form_key
    )


def made_by_form(user: User, form_key: UUID | None) -> LedgerEntry | None:
    return LedgerEntry.objects.filter(user=user, form_key=form_key).first() if form_key else None


@transaction.atomic
def welcome(user: User, amount: int) -> None:
    lock_users(user.pk)
    if not LedgerEntry.objects.filter(user=user, kind=Kind.WELCOME).exists():
        _append(user.pk, Kind.WELCOME, amount)


@transaction.atomic
def charge_for_game(user: User, game_id: int, seats: int) -> None:
    """Call this inside the transaction that creates the game."""
    if settings.FREE_PLAY:
        FreeGame.objects.create(game_id=game_id)
        return
    _charge(user, Kind.GAME, seats, game_id=game_id)


@transaction.atomic
def charge_for_event(user: User, event_id: int, credits: int) -> None:
    """Call this inside the transaction that notes which players are now paid for."""
    if credits:
        _charge(user, Kind.EVENT, credits, event_id=event_id)


def _charge(user: User, kind: Kind, credits: int, **details: object) -> None:
    lock_users(user.pk)
    if (left := balance(user)) < credits:
        raise TooFewCredits(credits, left)
    _append(user.pk, kind, -credits, **details)


def paid_for(game_id: int) -> int:
    """What the game cost when it was made, whatever games cost today."""
    charge = LedgerEntry.objects.filter(kind=Kind.GAME, game_id=game_id).first()
    return -charge.amount if charge else 0


@transaction.atomic
def refund_game(game_id: int) -> None:
    """Give back what the game cost, if anything. A second call does nothing."""
    if FreeGame.objects.filter(game_id=game_id).exists():
        return
    charge = LedgerEntry.objects.get(kind=Kind.GAME, game_id=game_id)
    lock_users(charge.user_id)
    if not LedgerEntry.objects.filter(kind=Kind.GAME_REFUND, game_id=game_id).exists():
        _append(charge.user_id, Kind.GAME_REFUND, -charge.amount, game_id=game_id)


@transaction.atomic
def match_purchase(purchase: Purchase) -> None:
    """Add the entries that a paid purchase still lacks: its credit, and its refunded share."""
    lock_users(purchase.user_id)
    source = {"purchase": purchase, "capture_id": purchase.capture_id}
    amounts = list(purchase.entries.values_list("amount", flat=True))
    if not amounts:
        _append(purchase.user_id, Kind.PURCHASE, purchase.credits, **source)
    taken = purchase.credits - sum(amounts) if amounts else 0
    if change := taken - purchase.credits_taken_back:
        kind = Kind.GIVE_BACK if change > 0 else Kind.TAKE_BACK
        _append(purchase.user_id, kind, change, **source)


def _append(user_id: int, kind: Kind, amount: int, **details: object) -> LedgerEntry:
    count, before = latest(user_id)
    return LedgerEntry.objects.create(
        user_id=user_id,
        number=count + 1,
        kind=kind,
        amount=amount,
        balance=before + amount,
        **details,
    )
