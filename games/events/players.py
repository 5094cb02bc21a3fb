"""Who is at an event: joining, the door for latecomers, names, new phones and leaving."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from accounts.models import User
from games import limits
from games.casual.seats import profile_name
from games.contests import entries
from games.events import hosting, rounds
from games.events.hosting import changing
from games.models import Entry, Event, EventPlayer, JoinCode, Screen
from games.models.game import held_by
from games.seats import blocks, codes
from games.seats.seating import typed_name
from games.table import Actor, Mode, Who
from games.table.refusals import NotAllowed, logged_out
from games.table.seat_names import ERASED_NAME, look_alike

State = EventPlayer.State


def places_of(who: Who) -> QuerySet[EventPlayer]:
    """At any event. Not those from which they were removed."""
    return EventPlayer.objects.filter(held_by(who)).exclude(state=State.OUT)


def place_of(event_id: int, who: Who) -> EventPlayer | None:
    return _own(places_of(who).filter(event_id=event_id))


def event_of_code(typed: str, who: Who) -> int | None:
    """The event of a code, ended or not, if this person has a place there."""
    events = JoinCode.objects.filter(code=codes.read_code(typed)).values("event_id")
    return places_of(who).filter(event_id__in=events).values_list("event_id", flat=True).first()


def join(event_id: int, code: str, typed: str, user: User | None, browser: str) -> None:
    """Once the event has begun, and after being removed, people wait for the host at the door."""
    who = Actor(Mode.LIVE, user.pk if user else None, browser=browser)
    with changing(event_id, who.user_id) as event:
        if user and not User.objects.filter(pk=user.pk, is_active=True).exists():
            raise logged_out()
        if place_of(event_id, who):
            return
        if hosting.code_of(event_id) != code:
            raise codes.unknown()
        if hosting.is_unwelcome(event, who):
            raise NotAllowed(gettext_noop("You cannot join this event."))
        if event.players.exclude(state=State.OUT).count() >= limits.EVENT_PLAYERS[-1]:
            raise NotAllowed(
                gettext_noop("This event is full: it has %(limit)d players."),
                limit=limits.EVENT_PLAYERS[-1],
            )
        earlier = _own(event.players.filter(held_by(who)))
        player = earlier or EventPlayer(event=event, user=user, browser="" if user else browser)
        player.state = State.AT_THE_DOOR if event.round or earlier else State.IN
        _name(player, typed if typed.strip() else profile_name(user))


@transaction.atomic
def join_as_host(event: Event, host: User, browser: str) -> None:
    """A host waits at no door. Raises TooFewCredits during a round."""
    hosting.require_not_over(event)
    name, taken = profile_name(host), event.players.exclude(state=State.OUT)
    if any(look_alike(name, other) for other in taken.values_list("name", flat=True)):
        name = f"{name[: limits.NAME_LENGTH - 2]} 2"
    join(event.pk, hosting.code_of(event.pk), name, host, browser)
    let_in(event, list(event.players.filter(user=host).values_list("pk", flat=True)))


def let_in(event: Event, player_ids: Collection[int]) -> None:
    """During a round they start at once. Raises TooFewCredits, and then changes nothing."""
    with changing(event.pk, event.host_id) as event:
        hosting.require_not_over(event)
        event.players.filter(pk__in=player_ids, state=State.AT_THE_DOOR).update(state=State.IN)
        if event.is_in_round:
            rounds.charge_for_newcomers(event)


def rename(player: EventPlayer, typed: str) -> None:
    with _changing(player) as (_event, player):
        if player.name == ERASED_NAME and not (player.user_id or player.browser):
            raise NotAllowed(gettext_noop("That player has deleted their account."))
        _name(player, typed)


def take_name_down(player: EventPlayer) -> None:
    """They play on, and the host can give them another."""
    with _changing(player) as (_event, player):
        _set_name(player, ERASED_NAME)


def remove(player: EventPlayer, block: bool = False) -> None:
    """Their sheets count no more. Whoever is blocked gets no further with the code either."""
    with _changing(player) as (event, player):
        player.state = State.OUT
        player.save()
        hosting.codes_of(event.pk, player).update(ended=True)
        if block and player.user_id != event.host_id:
            Screen.objects.filter(held_by(player), event=event).delete()
            hosting.renew_code(event)
            if player.browser:
                blocks.block_guest(event.host, player.browser, player.name)
    if block and player.user and player.user_id != event.host_id:
        blocks.block(event.host, player.user)
    rounds.close_if_all_have_finished(event)


def leave(player: EventPlayer) -> None:
    """Someone who has not started leaves no trace, and can simply join again."""
    with _changing(player) as (event, player):
        hosting.require_not_over(event)
        # At the door they may be someone who was removed, which must not be forgotten.
        if player.state == State.IN and player.cost is None:
            player.delete()
            return
    remove(player)


def offer_to_new_phone(player: EventPlayer) -> None:
    """Their present phone plays on until the code is used."""
    with _changing(player) as (event, player):
        hosting.require_not_over(event)
        if not player.browser:
            raise NotAllowed(gettext_noop("That player has an account, and can log in anywhere."))
        hosting.renew_code(event, player)


def take_over(player: EventPlayer, code: str, who: Who) -> None:
    with _changing(player) as (event, player):
        if hosting.code_of(event.pk, player) != code:
            raise codes.unknown()
        if event.players.filter(held_by(who)).exclude(pk=player.pk).exclude(state=State.OUT):
            raise NotAllowed(
                gettext_noop("This device already has a place at that event. Use another one.")
            )
        # A guest who first joined afresh on this phone has since been taken off the list.
        for former in event.players.filter(browser=who.browser):
            _move(former, "")
        hosting.codes_of(event.pk, player).update(ended=True)
        _move(player, who.browser)


def forget_user(player: EventPlayer) -> None:
    """For a deleted account. A result stays, without its name, so that no other rank changes."""
    with _changing(player) as (event, player):
        player.name, player.user = ERASED_NAME, None
        if not event.is_over:
            player.state = State.OUT
        player.save()
    rounds.close_if_all_have_finished(event)


@contextmanager
def _changing(player: EventPlayer) -> Iterator[tuple[Event, EventPlayer]]:
    with changing(player.event_id) as event:
        held = event.players.filter(pk=player.pk).first()
        if held is None:
            raise NotAllowed(gettext_noop("That player has left."))
        yield event, held


def _own(players: QuerySet[EventPlayer]) -> EventPlayer | None:
    """An account's place goes before its browser's."""
    return players.order_by("browser").first()


def _entries(player: EventPlayer) -> QuerySet[Entry]:
    return Entry.objects.filter(in_event__player=player).order_by("pk")


def _move(player: EventPlayer, browser: str) -> None:
    player.browser = browser
    player.save()
    for entry in _entries(player):
        entries.hand_over(entry, browser)


def _name(player: EventPlayer, typed: str) -> None:
    name = typed_name(typed)
    others = EventPlayer.objects.filter(event=player.event_id).exclude(state=State.OUT)
    taken = others.exclude(pk=player.pk).values_list("name", flat=True)
    if any(look_alike(name, other) for other in (ERASED_NAME, *taken)):
        raise NotAllowed(
            gettext_noop("Someone here is already called %(name)s. Add a letter or a last name."),
            name=name,
        )
    _set_name(player, name)


def _set_name(player: EventPlayer, name: str) -> None:
    player.name = name
    player.save()
    for entry in _entries(player):
        entries.rename(entry, name)
