"""The label on each order, by which PayPal's record alone proves who bought which pack.

It is signed together with the invoice id and the account, since a site that is restored from a
backup can give a lost account's number to someone else.
"""

import re
from uuid import UUID

from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User
from credits.models import Purchase
from credits.paypal import config
from credits.paypal.resources import Labelled

PREFIX = "yams."
LABEL = re.compile(r"yams\.([0-9]{1,18})\.([0-9]{1,9})\.([0-9]{1,9})\.([A-Z]{3})\.[0-9a-f]{32}")
INVOICE = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def label_of(purchase: Purchase) -> str:
    user = purchase.user
    terms = f"{user.pk}.{purchase.credits}.{purchase.cents}.{purchase.currency}"
    joined = int(user.date_joined.timestamp())
    facts = f"{terms} {purchase.reference} {purchase.sandbox} {user.username} {joined}"
    mark = salted_hmac("credits.labels", facts, algorithm="sha256").hexdigest()[:32]
    return f"{PREFIX}{terms}.{mark}"


def proven_purchase(record: Labelled) -> Purchase | None:
    """Not saved."""
    terms = LABEL.fullmatch(record.custom_id)
    if not terms or not INVOICE.fullmatch(record.invoice_id):
        return None
    if not (user := User.objects.filter(pk=int(terms[1])).first()):
        return None
    purchase = Purchase(
        user=user,
        reference=UUID(record.invoice_id),
        credits=int(terms[2]),
        cents=int(terms[3]),
        currency=terms[4],
        sandbox=config.is_sandbox(),
    )
    return purchase if constant_time_compare(label_of(purchase), record.custom_id) else None


def is_another_shops(record: Labelled) -> bool:
    """Our orders from Yams 1.1 and earlier have an invoice id and no label."""
    if record.custom_id:
        return not record.custom_id.startswith(PREFIX)
    return bool(record.invoice_id) and not INVOICE.fullmatch(record.invoice_id)
