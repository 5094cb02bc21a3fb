"""The few fields of PayPal's resources that matter here. The payer's details are never read."""

import re
from decimal import Decimal
from typing import Annotated, Any
from urllib.parse import urlsplit

from msgspec import Meta, Struct, field

# Ids are joined into URLs, so nothing else may pass for one.
ID_PATTERN = r"\A[A-Za-z0-9_-]{1,64}\Z"
Id = Annotated[str, Meta(pattern=ID_PATTERN)]
Code = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_.-]{1,100}\Z")]


def is_id(text: str) -> bool:
    return re.match(ID_PATTERN, text) is not None


class Money(Struct):
    currency_code: Annotated[str, Meta(pattern=r"\A[A-Z]{3}\Z")]
    value: Annotated[str, Meta(pattern=r"\A-?[0-9]{1,7}(\.[0-9]{1,4})?\Z")]

    def __str__(self) -> str:
        return f"{self.value} {self.currency_code}"

    def equals(self, price: Decimal, currency: str) -> bool:
        return self.currency_code == currency and Decimal(self.value) == price


class Link(Struct):
    href: str
    rel: str


class Linked(Struct, kw_only=True):
    links: list[Link] = []

    def link(self, *relations: str) -> str:
        return next((link.href for link in self.links if link.rel in relations), "")

    def parent_id(self) -> str:
        """The id that ends the `up` link. The link itself is never followed."""
        last = urlsplit(self.link("up")).path.rstrip("/").rpartition("/")[2]
        return last if is_id(last) else ""


class Labelled(Linked, kw_only=True):
    """What the site wrote on an order, which PayPal copies to its capture."""

    invoice_id: str = ""
    custom_id: str = ""


class RelatedIds(Struct):
    order_id: Id | None = None


class SupplementaryData(Struct):
    related_ids: RelatedIds = field(default_factory=RelatedIds)


class StatusDetails(Struct):
    reason: str = ""


class Capture(Labelled):
    id: Id
    status: str = ""
    status_details: StatusDetails = field(default_factory=StatusDetails)
    amount: Money | None = None
    supplementary_data: SupplementaryData = field(default_factory=SupplementaryData)

    @property
    def was_paid(self) -> bool:
        return self.status in ("COMPLETED", "PARTIALLY_REFUNDED", "REFUNDED")

    @property
    def failed(self) -> bool:
        return self.status in ("DECLINED", "DENIED", "FAILED")

    @property
    def reason(self) -> str:
        """PayPal's code for why it holds or has denied the money, if it gives one."""
        return self.status_details.reason if is_id(self.status_details.reason) else ""

    def order_id(self) -> str:
        return self.supplementary_data.related_ids.order_id or self.parent_id()


class RefundBreakdown(Struct):
    total_refunded_amount: Money | None = None


class Refund(Linked):
    id: Id
    status: str = "COMPLETED"
    amount: Money | None = None
    seller_payable_breakdown: RefundBreakdown = field(default_factory=RefundBreakdown)

    def cents(self, currency: str) -> int:
        return self._cents_of(self.amount, currency)

    def total_cents(self, currency: str) -> int:
        """All that had been refunded of the capture by the time of this refund."""
        return self._cents_of(self.seller_payable_breakdown.total_refunded_amount, currency)

    def _cents_of(self, money: Money | None, currency: str) -> int:
        if self.status != "COMPLETED" or money is None or money.currency_code != currency:
            return 0
        # A reversal's amount may be negative.
        return int(abs(Decimal(money.value)) * 100)


class Payments(Struct):
    captures: list[Capture] = []
    refunds: list[Refund] = []


class PurchaseUnit(Labelled):
    amount: Money | None = None
    payments: Payments = field(default_factory=Payments)


class Order(Linked):
    id: Id
    status: str = ""
    purchase_units: list[PurchaseUnit] = []

    @property
    def unit(self) -> PurchaseUnit:
        return self.purchase_units[0] if self.purchase_units else PurchaseUnit()

    @property
    def capture(self) -> Capture | None:
        """The capture that got furthest: paid, else pending, else failed."""
        captures = self.unit.payments.captures
        return max(captures, key=lambda each: (each.was_paid, not each.failed), default=None)


class DisputedTransaction(Struct):
    seller_transaction_id: Id


class DisputeOutcome(Struct):
    outcome_code: str = ""


class Dispute(Struct):
    disputed_transactions: Annotated[list[DisputedTransaction], Meta(min_length=1)]
    dispute_outcome: DisputeOutcome = field(default_factory=DisputeOutcome)


class EventList(Linked):
    events: list[dict[str, Any]] = []
