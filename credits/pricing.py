"""What play costs on this site, and what its pages may therefore say of credits."""

from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.models import User
from credits.paypal import config


def game_cost(seats: int) -> int:
    return 0 if settings.FREE_PLAY else seats


def too_few_credits(needed: int, balance: int) -> str:
    values = {"needed": needed, "balance": balance}
    return _("This game needs %(needed)d credits, and you have %(balance)d.") % values


def welcome_gift() -> int:
    """The credits that a page may promise a newcomer."""
    return 0 if settings.FREE_PLAY else int(settings.WELCOME_CREDITS)


def may_buy(user: User | AnonymousUser) -> bool:
    if settings.FREE_PLAY or not config.is_configured():
        return False
    return user.is_staff or not config.is_sandbox()


def pricing_context(request: HttpRequest) -> dict[str, object]:
    return {
        "free_play": settings.FREE_PLAY,
        "welcome_credits": welcome_gift(),
        # A template calls this only if it asks, so other pages need not load the user.
        "may_buy": lambda: may_buy(request.user),
    }


@dataclass(frozen=True)
class WayToMore:
    """Where someone who is short of credits is sent: a link's text, or a sentence and no link."""

    text: str
    url: str = ""

    @property
    def html(self) -> str:
        return format_html('<a href="{}">{}</a>', self.url, self.text) if self.url else self.text


def way_to_shop() -> WayToMore:
    return WayToMore(_("Buy credits"), reverse("buy_credits"))


def way_to_more(user: User | AnonymousUser) -> WayToMore:
    if may_buy(user):
        return way_to_shop()
    if user.is_staff and user.has_perms(["credits.add_ledgerentry", "accounts.view_user"]):
        return WayToMore(_("Grant credits"), reverse("admin:accounts_user_change", args=[user.pk]))
    name, address = settings.OPERATOR_NAME, settings.OPERATOR_EMAIL
    if not name and not address:
        return WayToMore(_("Ask whoever runs this site for more credits."))
    whom = f"{name} ({address})" if name and address else name or address
    text = _("Ask %(name)s for more credits.") % {"name": whom}
    return WayToMore(text, f"mailto:{address}" if address else "")
