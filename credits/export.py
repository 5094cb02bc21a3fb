"""The credits' part of the data that a user can download."""

from accounts.export import in_pages
from accounts.models import User
from credits.models import LedgerEntry

ENTRY_FIELDS = ("created_at", "kind", "amount", "balance", "game_id", "event_id", "reason")


def money_records(user: User, **signal_arguments: object) -> dict[str, object]:
    return {
        "ledger": (
            {
                "time": entry["created_at"].isoformat(),
                "kind": entry["kind"],
                "amount": entry["amount"],
                "balance": entry["balance"],
                "game": entry["game_id"],
                "event": entry["event_id"],
                "reason": entry["reason"],
            }
            for entry in in_pages(LedgerEntry.objects.filter(user=user), *ENTRY_FIELDS)
        ),
        "purchases": [
            {
                "time": purchase.created_at.isoformat(),
                "invoice": str(purchase.reference),
                "credits": purchase.credits,
                "price": str(purchase.price),
                "refunded": str(purchase.refunded),
                "currency": purchase.currency,
                "state": purchase.state,
                "paypal_order": purchase.order_id,
                "paypal_capture": purchase.capture_id,
            }
            for purchase in user.purchases.order_by("pk")
        ],
    }
