"""How the apps above this one hear about an account. Each signal carries `user`."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.dispatch import Signal

# The first log-in has proved the address. Sent inside that transaction.
account_verified = Signal()

# The user has proved a new address, now in `user.email`. Sent inside that transaction.
address_changed = Signal()

# The user has chosen another name for their profile.
name_changed = Signal()

# A log-out, a password change or a deactivation may have ended sessions. Sent after the commit.
sessions_changed = Signal()

# An admin has deactivated the account, or brought it back. Sent after the commit.
activation_changed = Signal()

# The account is about to be made anonymous. Sent inside that transaction, before any field changes.
account_erasing = Signal()

# What is too much for that transaction. Each receiver is a generator that commits a short step
# before each `yield`. It can be stopped at any of them and started afresh, even twice at once.
account_clearing = Signal()

# The user downloads their data. Each receiver returns a dict of named sections, ready for JSON.
# A section that can be long is an iterator, which keeps no cursor open between its items.
data_requested = Signal()


def announce_sessions_changed(user: AbstractBaseUser) -> None:
    # A receiver that fails, as it may while Redis is down, must not fail a log-out.
    transaction.on_commit(lambda: sessions_changed.send_robust(user.__class__, user=user))


def announce_activation_changed(user: AbstractBaseUser) -> None:
    transaction.on_commit(lambda: activation_changed.send_robust(user.__class__, user=user))
