"""What a user reads in My Games of what others have done to their games."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.export import in_pages
from accounts.models import User
from games.models import Game, InboxItem

Event = InboxItem.Event

SHOWN_AT_ONCE = 5
KEPT_FOR = timedelta(days=90)
WORDING = {
    Event.DELETED: gettext_lazy("%(name)s deleted this game."),
    Event.LEFT: gettext_lazy("%(name)s left. The seat is now a guest’s, and you can play on."),
    Event.REMOVED: gettext_lazy("%(name)s removed you, because the game was waiting for you."),
    Event.ERASED: gettext_lazy("A player deleted their account and is out of this game."),
    Event.DEACTIVATED: gettext_lazy(
        "%(name)s’s account has been deactivated. "
        "When the game waits for that seat, you can remove it at once."
    ),
}


@dataclass(frozen=True, slots=True)
class Line:
    id: int
    heading: str
    text: str
    url: str  # empty unless the game is still there


def waiting_for(user: User) -> list[Line]:
    items = InboxItem.objects.filter(user=user).select_related("about", "game").order_by("-pk")
    return [_line(item) for item in items[:SHOWN_AT_ONCE]]


def exported(user: User) -> Iterator[dict[str, object]]:
    return in_pages(InboxItem.objects.filter(user=user), "game_id", "event", "refund", "created_at")


def expired() -> QuerySet[InboxItem]:
    return InboxItem.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)


def _line(item: InboxItem) -> Line:
    game = item.game
    if game is None:
        text = _("A player deleted their account. Your games together stay, without their name.")
        return Line(item.pk, _("Finished games"), text, "")
    name = _("A player") if item.about.erased_at else item.about.username
    text = WORDING[Event(item.event)] % {"name": name}
    if item.refund and not settings.FREE_PLAY:
        refund = ngettext(
            "Your %(count)d credit is back.", "Your %(count)d credits are back.", item.refund
        )
        text = f"{text} {refund % {'count': item.refund}}"
    number = _("Game %(id)s") % {"id": game.pk}
    heading = f"{game.listing.title} · {number}"
    url = "" if game.status == Game.Status.DELETED else game.get_absolute_url()
    return Line(item.pk, heading, text, url)
