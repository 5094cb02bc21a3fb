import uuid
from decimal import Decimal

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from credits.paypal import currencies

# PayPal's reasons for a refusal after which the same order can still be paid.
CURABLE_REFUSALS = (
    "INSTRUMENT_DECLINED",
    "PAYER_ACTION_REQUIRED",
    "REDIRECT_PAYER_FOR_ALTERNATE_FUNDING",
)


class Purchase(models.Model):
    """One attempt to buy a pack: one order at PayPal."""

    class State(models.TextChoices):
        STARTED = "started", _("Not paid yet")
        CANCELLED = "cancelled", _("Cancelled")
        EXPIRED = "expired", _("Expired")
        DECLINED = "declined", _("Declined")
        # Money may have moved: a capture is on its way, unanswered, or held by PayPal.
        PENDING = "pending", _("Pending")
        MISMATCH = "mismatch", _("Wrong amount")
        # Paid after its buyer deleted the account, so there is nobody to credit.
        UNCLAIMED = "unclaimed", _("Paid by a deleted account")
        CREDITED = "credited", _("Credited")

    # With a capture, these mean that the seller has money to give back.
    PAID_FOR_NOTHING = (State.MISMATCH, State.UNCLAIMED)

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="purchases")
    # The invoice id. Random, because PayPal wants it unique across the whole merchant account.
    reference = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    credits = models.PositiveIntegerField()
    cents = models.PositiveIntegerField()
    currency = models.CharField(max_length=3)
    sandbox = models.BooleanField()
    state = models.CharField(max_length=20, choices=State, default=State.STARTED)
    order_id = models.CharField(max_length=64, blank=True, db_index=True)
    approval_url = models.URLField(max_length=2000, blank=True)
    capture_id = models.CharField(max_length=64, blank=True, db_index=True)
    # Part of the capture's request id, so that PayPal does not replay a refusal.
    refusals = models.PositiveIntegerField(default=0)
    refused_at = models.DateTimeField(null=True, blank=True)
    # The buyer may have been told to wait, and so must be mailed if the payment fails.
    kept_waiting = models.BooleanField(default=False, db_default=False)
    # Why it is not credited: our own words, or PayPal's code for a refusal or a hold.
    problem = models.CharField(max_length=200, blank=True)
    refunded_cents = models.PositiveIntegerField(default=0)
    # Chargebacks that the seller has won, which `refunded_cents` no longer includes.
    won_cents = models.PositiveIntegerField(default=0, db_default=0)
    created_at = models.DateTimeField(default=timezone.now)
    receipt_sent_at = models.DateTimeField(null=True, blank=True)
    # When the sweep next asks PayPal; empty once nothing more can happen.
    next_check_at = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["order_id"], condition=~Q(order_id=""), name="one_purchase_per_order"
            ),
            models.UniqueConstraint(
                fields=["capture_id"], condition=~Q(capture_id=""), name="one_purchase_per_capture"
            ),
            models.CheckConstraint(
                condition=Q(refunded_cents__lte=F("cents")), name="refund_within_price"
            ),
        ]

    def __str__(self) -> str:
        return _("Purchase %(id)s") % {"id": self.pk}

    def get_absolute_url(self) -> str:
        return reverse("purchase", args=[self.reference])

    @property
    def price(self) -> Decimal:
        return currencies.amount(self.cents, self.currency)

    @property
    def refunded(self) -> Decimal:
        return currencies.amount(self.refunded_cents, self.currency)

    @property
    def credits_taken_back(self) -> int:
        """The refunded share of the credits, rounded in the buyer's favour."""
        return self.credits * self.refunded_cents // self.cents

    @property
    def is_held(self) -> bool:
        """Whether PayPal has the money and keeps it back. `problem` then has its reason."""
        return self.state == self.State.PENDING and bool(self.capture_id)

    @property
    def needs_refund(self) -> bool:
        was_paid = self.state in self.PAID_FOR_NOTHING and bool(self.capture_id)
        return was_paid and self.refunded_cents < self.cents

    @property
    def can_resume(self) -> bool:
        """Whether the buyer can still pay this same order at PayPal."""
        if self.state == self.State.DECLINED:
            return self.problem in CURABLE_REFUSALS and self.next_check_at is not None
        return self.state == self.State.STARTED and bool(self.approval_url)


class PayPalEvent(models.Model):
    """A verified webhook. Only ids and amounts are kept: its body names the payer."""

    class Outcome(models.TextChoices):
        WON = "won", pgettext_lazy("dispute", "Won")
        LOST = "lost", pgettext_lazy("dispute", "Lost")

    purchase = models.ForeignKey(Purchase, models.PROTECT, related_name="events")
    event_id = models.CharField(max_length=100, unique=True)
    event_type = models.CharField(max_length=100)
    capture_id = models.CharField(max_length=64, blank=True)
    refund_id = models.CharField(max_length=64, blank=True)
    refund_cents = models.PositiveIntegerField(default=0)
    refund_total_cents = models.PositiveIntegerField(default=0)
    # How a dispute ended for the seller. An admin can record one too.
    outcome = models.CharField(max_length=4, choices=Outcome, blank=True, db_default="", default="")
    happened_at = models.DateTimeField(null=True, blank=True)
    received_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = "PayPal event"

    def __str__(self) -> str:
        return self.event_id


class StrayPayment(models.Model):
    """Money at PayPal that belongs to no purchase, and whose buyer cannot be proved."""

    capture_id = models.CharField(max_length=64, unique=True)
    amount = models.CharField(max_length=20, blank=True)
    found_at = models.DateTimeField(default=timezone.now)
    handled = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.capture_id


class Gap(models.Model):
    """The time between a backup and its restoring, of which the database knows nothing."""

    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(default=timezone.now)
    is_replayed = models.BooleanField(default=False)


class LedgerEntry(models.Model):
    """One change to a balance. Written by `credits.ledger`, and frozen by `credits.triggers`."""

    class Kind(models.TextChoices):
        WELCOME = "welcome", _("Welcome gift")
        GAME = "game", _("New game")
        GAME_REFUND = "game-refund", _("Game deleted before its first roll")
        EVENT = "event", _("Players at an event")
        PURCHASE = "purchase", _("Purchase")
        TAKE_BACK = "take-back", _("Payment refunded or reversed")
        GIVE_BACK = "give-back", _("Payment reinstated")
        ADJUSTMENT = "adjustment", _("Adjustment")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, db_index=False)
    # Counts a user's entries from 1. Being unique, it stops two writers spending one balance.
    number = models.PositiveIntegerField()
    amount = models.IntegerField()
    balance = models.IntegerField()
    kind = models.CharField(max_length=20, choices=Kind)
    game_id = models.BigIntegerField(null=True, blank=True)
    event_id = models.BigIntegerField(null=True, blank=True)
    purchase = models.ForeignKey(
        Purchase, models.PROTECT, null=True, blank=True, related_name="entries"
    )
    capture_id = models.CharField(max_length=64, blank=True)
    reason = models.CharField(max_length=200, blank=True)
    # The sending of the admin's form that made an adjustment, so that a repeat makes no other.
    form_key = models.UUIDField(null=True, blank=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "ledger entries"
        constraints = [
            models.UniqueConstraint(fields=["user", "number"], name="one_entry_per_number"),
            models.UniqueConstraint(
                fields=["user"], condition=Q(kind="welcome"), name="one_welcome_per_user"
            ),
            models.UniqueConstraint(fields=["game_id", "kind"], name="one_of_a_kind_per_game"),
            models.UniqueConstraint(
                fields=["capture_id"], condition=Q(kind="purchase"), name="one_credit_per_capture"
            ),
            models.UniqueConstraint(
                fields=["purchase"], condition=Q(kind="purchase"), name="one_credit_per_purchase"
            ),
            models.CheckConstraint(
                name="entry_fits_its_kind",
                condition=Q(kind="adjustment")
                | Q(kind="welcome", amount__gt=0)
                | Q(kind="game", amount__lt=0, balance__gte=0, game_id__isnull=False)
                | Q(kind="game-refund", amount__gt=0, game_id__isnull=False)
                | Q(kind="event", amount__lt=0, balance__gte=0, event_id__isnull=False)
                | Q(kind="take-back", amount__lt=0, purchase__isnull=False)
                | Q(kind="give-back", amount__gt=0, purchase__isnull=False)
                | Q(kind="purchase", amount__gt=0, purchase__isnull=False) & ~Q(capture_id=""),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.amount:+d} ({self.get_kind_display()})"


class FreeGame(models.Model):
    """A game made during free play. This tells it from one whose charge has gone missing."""

    game_id = models.BigIntegerField(primary_key=True)


class UsedMailbox(models.Model):
    """A mailbox that has belonged to an account: its hash alone, tied to no user and no date."""

    digest = models.CharField(max_length=64, primary_key=True)
