"""Starting a round, paying for those who start, and closing it."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from credits import ledger, pricing
from games import bots, limits
from games.contests import entries
from games.events.hosting import changing, locked, no_such_event, require_not_over
from games.models import Contest, Entry, Event, EventEntry, EventPlayer, EventRound, JoinCode
from games.table import Venue
from games.table.refusals import NotAllowed

# A round's contest stays open until `close` says otherwise.
NEVER = timedelta(days=3650)
IN = EventPlayer.State.IN


def start(event: Event, number: int | None = None) -> None:
    """The next round, or only the one with that number. A second tap is no error.

    Raises TooFewCredits, and then changes nothing.
    """
    with changing(event.pk, event.host_id) as event:
        if event.is_in_round or number not in (None, event.round + 1):
            return
        require_not_over(event)
        # Whoever is left may play the later rounds out alone.
        if event.players.filter(state=IN).count() < (1 if event.round else limits.EVENT_PLAYERS[0]):
            raise NotAllowed(gettext_noop("Wait until two players have joined."))
        charge_for_newcomers(event)
        now = timezone.now()
        contest = entries.open_contest(
            Venue.EVENT, event.listing, now + NEVER, address=event.play_url
        )
        event.round += 1
        event.round_began_at, event.round_ends_at = now, now + timedelta(minutes=event.minutes)
        EventRound.objects.create(event=event, number=event.round, contest=contest)


def charge_for_newcomers(event: Event) -> None:
    """Once for each player, however many rounds they play. Needs both locks."""
    each = pricing.game_cost(1)
    newcomers = event.players.filter(state=IN, cost=None).update(cost=each)
    ledger.charge_for_event(event.host, event.pk, each * newcomers)


def entry_of(player: EventPlayer, number: int) -> Entry | None:
    return Entry.objects.filter(in_event__player=player, in_event__round=number).first()


def sit_down(player: EventPlayer) -> Entry | None:
    """The player's sheet in the round that is running. None if there is no such round."""
    with locked(player.event_id, player.user_id) as event:
        held = event.players.filter(pk=player.pk, state=IN, user=player.user_id).first()
        if held is None:
            raise no_such_event()
        if (entry := entry_of(held, event.round)) or not event.is_in_round:
            return entry
        entry = entries.enter(contest_of(event), held.name, held.user, held.browser)
        EventEntry.objects.create(player=held, round=event.round, entry=entry)
        return entry


def add_time(event_id: int, minutes: int) -> None:
    with changing(event_id) as event:
        if event.round_ends_at is None:
            raise NotAllowed(gettext_noop("The round has already closed."))
        latest = timezone.now() + timedelta(minutes=limits.EVENT_MINUTES[-1])
        if event.round_ends_at + timedelta(minutes=minutes) > latest:
            raise NotAllowed(
                gettext_noop("A round can have at most %(limit)d minutes left."),
                limit=limits.EVENT_MINUTES[-1],
            )
        event.round_ends_at += timedelta(minutes=minutes)


def close(event_id: int, number: int | None = None) -> None:
    """The round that is running, or only the one with that number."""
    with changing(event_id) as event:
        if number in (None, event.round):
            _close(event)


def close_overdue() -> None:
    overdue = Event.objects.filter(round_ends_at__lte=timezone.now())
    for event_id in list(overdue.values_list("pk", flat=True)):
        with changing(event_id) as event:
            if overdue.filter(pk=event_id).exists():  # or it has just been given more time
                _close(event)


def close_if_all_have_finished(event: Event) -> None:
    """Most calls find someone still playing, and take no lock."""
    if event.is_in_round and not _still_playing(event).exists():
        with changing(event.pk) as event:
            if not _still_playing(event).exists():
                _close(event)


def end(event_id: int) -> None:
    """With the rounds played so far. An event that never started leaves nothing."""
    with locked(event_id) as event:
        if not event.round:
            event.delete()
            return
        with changing(event_id) as event:
            _close(event)
            _end(event)


def _still_playing(event: Event) -> QuerySet[EventPlayer]:
    done = EventEntry.objects.filter(player__event=event, round=event.round, entry__finished=True)
    return event.players.filter(state=IN).exclude(pk__in=done.values("player"))


def contest_of(event: Event) -> Contest:
    rounds = EventRound.objects.select_related("contest")
    return rounds.get(event=event, number=event.round).contest


def _close(event: Event) -> None:
    if not event.is_in_round:
        return
    contest = contest_of(event)
    entries.close(contest)
    event.round_ends_at = None
    book = bots.playbook(event.rules)
    if book.exact or book.awaits_solving:
        finished = EventEntry.objects.filter(entry__contest=contest, entry__finished=True)
        finished.update(awaits_coach=True)
    if event.round == event.rounds:
        _end(event)


def _end(event: Event) -> None:
    event.rounds, event.ended_at = event.round, event.ended_at or timezone.now()
    JoinCode.objects.filter(event=event).update(ended=True)
    event.players.filter(cost=None).delete()
    event.players.exclude(state=IN).update(state=EventPlayer.State.OUT)
