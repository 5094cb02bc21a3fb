"""Making an event, its lock, its code and its televisions."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.locks import lock_users
from accounts.models import User
from games import limits
from games.models import Event, EventPlayer, JoinCode, Screen
from games.rules.design_json import as_text
from games.seats import codes, screens
from games.seats.blocks import blocked_by, sender_of
from games.study import solving
from games.table import Who
from games.table.catalogue import Listing
from games.table.refusals import NoAccess, NotAllowed, logged_out


def no_such_event() -> NoAccess:
    return NoAccess(gettext_noop("You have no place at this event."))


@transaction.atomic
def create(host: User, listing: Listing, rounds: int, minutes: int, key: str = "") -> Event:
    """It costs nothing until players start. The same key again gives the same event."""
    if not all(user.is_active for user in lock_users(host.pk)):
        raise logged_out()
    own = Event.objects.filter(host=host)
    sheet = as_text(listing.sheet)
    terms = {"kind": listing.name, "sheet": sheet, "rounds": rounds, "minutes": minutes}
    if key and (earlier := own.filter(creation_key=key, round=0, **terms).first()):
        return earlier
    lately = own.filter(created_at__gt=timezone.now() - timedelta(hours=1))
    if lately.count() >= limits.EVENTS_PER_HOUR:
        raise NotAllowed(
            gettext_noop("You have made %(limit)d events in the past hour. Try again later."),
            limit=limits.EVENTS_PER_HOUR,
        )
    event = Event.objects.create(host=host, creation_key=key, **terms)
    codes.issue_for(event=event)
    if design := listing.sheet:
        transaction.on_commit(lambda: solving.ask_for(design, host))
    return event


@contextmanager
def locked(event_id: int, *user_ids: int | None) -> Iterator[Event]:
    """With those users before it. Raises NoAccess."""
    with transaction.atomic():
        lock_users(*user_ids)
        event = Event.objects.select_for_update(no_key=True).filter(pk=event_id).first()
        if event is None:
            raise no_such_event()
        yield event


@contextmanager
def changing(event_id: int, *user_ids: int | None) -> Iterator[Event]:
    """As `locked`, and the event is then saved with a new revision, which open pages follow."""
    with locked(event_id, *user_ids) as event:
        yield event
        event.revision, event.changed_at = event.revision + 1, timezone.now()
        event.save()


def require_not_over(event: Event) -> None:
    if event.is_over:
        raise NotAllowed(gettext_noop("This event is over."))


def codes_of(event_id: int, player: EventPlayer | None = None) -> QuerySet[JoinCode]:
    """The valid one for joining, or that for moving a player to another phone."""
    return codes.valid().filter(event_id=event_id, player=player)


def code_of(event_id: int, player: EventPlayer | None = None) -> str:
    return codes_of(event_id, player).values_list("code", flat=True).first() or ""


def renew_code(event: Event, player: EventPlayer | None = None) -> None:
    """Whoever knows the old code gets no further with it. Needs the lock."""
    codes_of(event.pk, player).update(ended=True)
    if not event.is_over:
        codes.issue_for(event=event, player=player)


def shut_out_strangers(event_id: int) -> None:
    """A new code. A television would show it to anyone who knew the old one, so those go too."""
    with changing(event_id) as event:
        renew_code(event)
        Screen.objects.filter(event=event).delete()


def is_unwelcome(event: Event, who: Who) -> bool:
    return not event.host.is_active or sender_of(who) in blocked_by(event.host_id)


def admit_screen(typed: str, who: Who) -> Screen | None:
    code = codes.find(typed)
    if not code or not code.event or code.player_id or is_unwelcome(code.event, who):
        return None
    own = {"event": code.event, "user_id": who.user_id, "browser": who.browser}
    with changing(code.event.pk):
        return Screen.objects.filter(**own).first() or Screen.objects.create(**own)


def shown_on(token: str) -> int:
    """The id of the event that a television may show. Raises NoAccess."""
    if event_id := Screen.objects.filter(token=token).values_list("event_id", flat=True).first():
        return event_id
    raise screens.no_longer_shown()
