"""Checks the ledger against itself, the purchases, the games and the events."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django.db import connection
from django.db.models import Sum
from django.dispatch import Signal

from credits import triggers
from credits.models import FreeGame, LedgerEntry, Purchase, StrayPayment

Kind = LedgerEntry.Kind

# Each receiver returns an iterable of (game_id, owner_id, seats, refunded) for every game that
# was put to `charge_for_game`, deleted ones included.
game_charges_requested = Signal()
# The same, of (event_id, host_id, credits) for every event, with what its players have cost.
event_charges_requested = Signal()


def find_faults() -> list[str]:
    """One sentence for each thing that is wrong. Safe to run while people play and pay."""
    own_transaction = not connection.in_atomic_block
    if own_transaction:
        _begin_snapshot()
    try:
        checks = _trigger_faults, _balance_faults, _purchase_faults, _game_faults, _event_faults
        return [fault for check in checks for fault in check()]
    finally:
        if own_transaction:
            connection.cursor().execute("ROLLBACK")


def _begin_snapshot() -> None:
    # Not `atomic`, which on SQLite would take the write lock and stop every game meanwhile.
    level = " ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else ""
    connection.cursor().execute(f"BEGIN{level}")


def _trigger_faults() -> Iterator[str]:
    for name in triggers.missing():
        yield f"The trigger {name} is missing: run `yams migrate`."


def _balance_faults() -> Iterator[str]:
    entries = LedgerEntry.objects.order_by("user_id", "number")
    rows = entries.values_list("pk", "user_id", "number", "amount", "balance")
    last: dict[int, tuple[int, int]] = {}
    for pk, user_id, number, amount, balance in rows.iterator():
        count, before = last.get(user_id, (0, 0))
        if number != count + 1:
            yield f"User {user_id} has no entry number {count + 1}."
        if balance != before + amount:
            yield f"Entry {pk} gives a balance of {balance}, which should be {before + amount}."
        last[user_id] = number, balance


def _purchase_faults() -> Iterator[str]:
    for purchase in Purchase.objects.prefetch_related("entries").iterator(1000):
        entries = purchase.entries.all()
        paid = purchase.state == Purchase.State.CREDITED
        expected = (purchase.credits, purchase.credits_taken_back) if paid else (0, 0)
        given = sum(entry.amount for entry in entries if entry.kind == Kind.PURCHASE)
        taken = -sum(entry.amount for entry in entries if entry.kind != Kind.PURCHASE)
        if (given, taken) != expected:
            yield (
                f"{purchase} ({purchase.state}) gave {given} credits and took back {taken},"
                f" which should be {expected[0]} and {expected[1]}."
            )
        for entry in entries:
            if (entry.user_id, entry.capture_id) != (purchase.user_id, purchase.capture_id):
                yield f"Entry {entry.pk} has another user or capture than {purchase}."
        if purchase.needs_refund:
            yield f"{purchase} was not credited ({purchase.problem}): refund it at PayPal."
    for stray in StrayPayment.objects.filter(handled=False):
        yield f"The payment {stray} has no purchase: grant credits, or refund it at PayPal."


def _game_faults() -> Iterator[str]:
    booked: dict[int | None, list[tuple[int, int]]] = defaultdict(list)
    entries = LedgerEntry.objects.filter(game_id__isnull=False).order_by("amount")
    for game_id, user_id, amount in entries.values_list("game_id", "user_id", "amount").iterator():
        booked[game_id].append((user_id, amount))
    free = set(FreeGame.objects.values_list("game_id", flat=True))
    answers: Sequence[tuple[object, Any]] = game_charges_requested.send(sender=LedgerEntry)
    for _receiver, games in answers:
        for game_id, owner_id, seats, refunded in games:
            expected = [(owner_id, -seats)] + ([(owner_id, seats)] if refunded else [])
            if game_id in free:
                expected = []
            if (found := booked.pop(game_id, [])) != expected:
                yield f"Game {game_id} has {_in_words(found)}, but needs {_in_words(expected)}."
    for game_id, found in booked.items():
        yield f"Game {game_id} does not exist, but has {_in_words(found)}."


def _event_faults() -> Iterator[str]:
    booked: dict[int | None, list[tuple[int, int]]] = defaultdict(list)
    sums = LedgerEntry.objects.filter(kind=Kind.EVENT).values_list("event_id", "user_id")
    for event_id, user_id, amount in sums.annotate(Sum("amount")):
        booked[event_id].append((user_id, amount))
    answers: Sequence[tuple[object, Any]] = event_charges_requested.send(sender=LedgerEntry)
    for _receiver, events in answers:
        for event_id, host_id, credits in events:
            expected = [(host_id, -credits)] if credits else []
            if (found := booked.pop(event_id, [])) != expected:
                yield f"Event {event_id} has {_in_words(found)}, but needs {_in_words(expected)}."
    for event_id, found in booked.items():
        yield f"Event {event_id} does not exist, but has {_in_words(found)}."


def _in_words(entries: list[tuple[int, int]]) -> str:
    return " and ".join(f"{amount:+d} for user {user}" for user, amount in entries) or "no entry"
