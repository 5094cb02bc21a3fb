"""How circles, which lie above this app, take part in its sheets."""

from django.dispatch import Signal

# Carries `user`. Each receiver returns a list of the `Offer`s that come before the user's own.
offers_requested = Signal()

# A kept sheet has been edited. Carries `user`, `before` and `after`, inside that transaction.
# Each receiver returns a list of sentences for the user, about whatever has changed with it.
sheet_changed = Signal()
