"""What pages show of credits. The profile costs the same however long the history is."""

from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal

from django import template
from django.core.paginator import Page, Paginator
from django.http import HttpRequest
from django.utils.formats import date_format

from accounts.models import User
from credits import ledger, prices, pricing
from credits.models import LedgerEntry, Purchase

register = template.Library()

ENTRIES_PER_PAGE = 10
PURCHASES_PER_PAGE = 5


@dataclass(frozen=True)
class Statement:
    balance: int
    entries: list[LedgerEntry]
    history: Page[int]
    purchases: Page[Purchase]

    @property
    def lines(self) -> list[tuple[LedgerEntry, str]]:
        return [(entry, in_utc(entry.created_at)) for entry in self.entries]


@register.simple_tag
def credit_statement(user: User, request: HttpRequest) -> Statement:
    count, balance = ledger.latest(user.pk)
    # Paging the entries' numbers spares the database a COUNT and an OFFSET.
    history = Paginator(range(count, 0, -1), ENTRIES_PER_PAGE).get_page(request.GET.get("history"))
    entries = LedgerEntry.objects.filter(user=user, number__in=list(history)).order_by("-number")
    purchases = Paginator(user.purchases.exclude(order_id="").order_by("-pk"), PURCHASES_PER_PAGE)
    page = purchases.get_page(request.GET.get("purchases"))
    return Statement(balance, list(entries), history, page)


@register.simple_tag(takes_context=True)
def more_credits(context: template.Context) -> pricing.WayToMore:
    request = context.get("request")
    # The shop's own page tells whoever cannot buy what to do instead.
    return pricing.way_to_more(request.user) if request else pricing.way_to_shop()


@register.simple_tag
def pending_purchases(user: User) -> list[Purchase]:
    return list(user.purchases.filter(state=Purchase.State.PENDING).order_by("pk"))


@register.filter
def money(amount: Decimal, currency: str) -> str:
    return prices.written(amount, currency)


@register.filter
def short_money(amount: Decimal, currency: str) -> str:
    return prices.written(amount, currency, short=True)


@register.filter
def in_utc(moment: datetime) -> str:
    """With its time and zone, since the reader's own date may be another."""
    moment = moment.astimezone(UTC)
    return f"{date_format(moment)}, {moment:%H:%M} UTC"


@register.simple_tag(takes_context=True)
def missed_welcome(context: template.Context) -> bool:
    """Whether this user has never had a credit, on a site that promises some."""
    user = context.get("user")
    if not isinstance(user, User) or not pricing.welcome_gift():
        return False
    entries, _balance = ledger.latest(user.pk)
    return not entries
