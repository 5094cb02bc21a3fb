"""Telling users in My Games what someone else has done to their games."""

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
from accounts.prepared import prepared
from games.bus import GAMES_CHANGED, tell_user
from games.catalogue import listing_of
from games.models import Game, Notice
from games.table import Table

Event = Notice.Event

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


def tell(user_id: int, event: Event, about_id: int, game_id: int | None, refund: int = 0) -> None:
    same = {"user_id": user_id, "event": event, "about_id": about_id, "game_id": game_id}
    if not Notice.objects.filter(**same).exists():
        Notice.objects.create(**same, refund=refund)
        tell_user(user_id, GAMES_CHANGED)


def others_at(table: Table, user_id: int) -> list[int]:
    return [seat.user_id for seat in table.seats if seat.user_id and seat.user_id != user_id]


def tell_table(table: Table, event: Event, about_id: int) -> None:
    for user_id in others_at(table, about_id):
        tell(user_id, event, about_id, table.id)


def waiting_for(user: User) -> list[Line]:
    return [_line(notice) for notice in _newest(user.pk, most=SHOWN_AT_ONCE)]


@prepared
def _newest(user_id: int, *, most: int) -> QuerySet[Notice]:
    return (
        Notice.objects.filter(user=user_id).select_related("about", "game").order_by("-pk")[:most]
    )


def exported(user: User) -> Iterator[dict[str, object]]:
    return in_pages(Notice.objects.filter(user=user), "game_id", "event", "refund", "created_at")


def expired() -> QuerySet[Notice]:
    return Notice.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)


def _line(notice: Notice) -> Line:
    game = notice.game
    if game is None:
        text = _("A player deleted their account. Your games together stay, without their name.")
        return Line(notice.pk, _("Finished games"), text, "")
    name = _("A player") if notice.about.erased_at else notice.about.username
    text = WORDING[Event(notice.event)] % {"name": name}
    if notice.refund and not settings.FREE_PLAY:
        refund = ngettext(
            "Your %(count)d credit is back.", "Your %(count)d credits are back.", notice.refund
        )
        text = f"{text} {refund % {'count': notice.refund}}"
    heading = f"{listing_of(game.rules).title} · {_('Game %(id)s') % {'id': game.pk}}"
    url = "" if game.status == Game.Status.DELETED else game.get_absolute_url()
    return Line(notice.pk, heading, text, url)
