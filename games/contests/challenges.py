"""Challenges by link: making one, taking it, and withdrawing it."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from games import limits
from games.casual.visitor import Visitor
from games.contests import entries
from games.contests.copying import Copy
from games.models import Challenge, Entry
from games.models.people import new_token
from games.play.stores.base import Store
from games.seats import blocks
from games.table import Table, Venue, Viewer
from games.table.catalogue import listing_of
from games.table.refusals import NotAllowed
from games.table.seat_names import bare

OPEN_FOR = timedelta(days=30)


def with_makers() -> QuerySet[Challenge]:
    return Challenge.objects.select_related("contest", "maker__game", "maker__user")


def held_by(visitor: Visitor, entry: str) -> Q:
    """A filter for rows whose `entry` the visitor holds, logged in or before they were."""
    own = Q(**{f"{entry}__game__browser": visitor.browser}) if visitor.browser else Q(pk__in=[])
    return own | Q(**{f"{entry}__game__owner": visitor.user}) if visitor.user else own


def _made_from(table: Table) -> QuerySet[Challenge]:
    return with_makers().filter(source=table.id or None, source_hash=table.seed_hash)


def made_by(visitor: Visitor, table: Table) -> Challenge | None:
    """The one from this game that is still open."""
    made = _made_from(table).filter(held_by(visitor, "maker"))
    return made.filter(contest__closes_at__gt=timezone.now()).first()


def lends_its_dice(table: Table, viewer: Viewer) -> bool:
    """Whether a challenge can be on this game's dice. If not, its maker plays new ones first.

    A one-seat game reads the first seat's tape. And a seed serves one contest only, since it is
    published when that closes.
    """
    is_whole = not viewer.seat and not table.position.sheets[0].boxes_left
    return is_whole and not table.is_entry and not _made_from(table).exists()


def challenger(table: Table, own_seat: int | None) -> str:
    """The name under which one tap makes a challenge. Empty where a page must ask or explain."""
    if own_seat != 0 or table.seats[0].unnamed or table.venue == Venue.DAILY:
        return ""
    return bare(table.names[0])[: limits.NAME_LENGTH]


def make(visitor: Visitor, name: str, store: Store, table: Table, viewer: Viewer) -> Challenge:
    """From a finished game with a sheet. Asked twice over, it makes one."""
    copy = Copy.of(store.record()) if lends_its_dice(table, viewer) else None
    token, closes_at = new_token(), timezone.now() + OPEN_FOR
    with transaction.atomic():
        visitor.lock_player()
        if earlier := made_by(visitor, table):
            return earlier
        contest = entries.open_contest(
            Venue.CHALLENGE,
            listing_of(table.rules),
            closes_at,
            seed=table.seed if copy else "",
            address=Challenge(token=token).get_absolute_url(),
        )
        maker = entries.enter(contest, name, visitor.user, visitor.browser)
        if copy:
            copy.store_as(maker, table.hinted)
        return Challenge.objects.create(
            contest=contest,
            token=token,
            maker=maker,
            source_id=table.id or None,
            source_hash=table.seed_hash,
        )


def attempt_of(challenge: Challenge, visitor: Visitor) -> Entry | None:
    """The account's, or else the one made in this browser, which the visitor may not hold."""
    own = entries.entry_of(challenge.contest, visitor.user, "") if visitor.user else None
    return own or entries.entry_of(challenge.contest, None, visitor.browser)


def is_withdrawn(challenge: Challenge) -> bool:
    maker = challenge.maker
    return challenge.withdrawn or not maker.game or bool(maker.user and not maker.user.is_active)


def sender_of(entry: Entry) -> blocks.Sender:
    return entry.user_id or (entry.game.browser if entry.game else "")


def is_blocked(challenge: Challenge, visitor: Visitor) -> bool:
    """Whether the maker has blocked the visitor, or the visitor the maker."""
    user_id = visitor.user.pk if visitor.user else None
    if sender_of(challenge.maker) in blocks.blocked_by(user_id):
        return True
    return not blocks.blocked_by(challenge.maker.user_id).isdisjoint(
        {user_id, visitor.browser} - {None, ""}
    )


def why_not_take(challenge: Challenge) -> NotAllowed | None:
    if challenge.contest.closed:
        return NotAllowed(gettext_noop("This challenge has closed."))
    if not challenge.maker.finished:
        return NotAllowed(
            gettext_noop("There is no score to beat yet. Come back in a few minutes.")
        )
    if challenge.contest.entries.count() > limits.CHALLENGE_TAKERS:
        full = gettext_noop("This challenge is full: %(limit)d people have taken it.")
        return NotAllowed(full, limit=limits.CHALLENGE_TAKERS)
    return None


@transaction.atomic
def take(challenge: Challenge, visitor: Visitor, name: str) -> None:
    entries.lock(challenge.contest)
    if attempt_of(challenge, visitor) is None:
        if reason := why_not_take(challenge):
            raise reason
        entries.enter(challenge.contest, name, visitor.user, visitor.browser)


@transaction.atomic
def withdraw(challenge: Challenge) -> None:
    """Its link then tells a newcomer nothing. Those who have taken it keep their results."""
    entries.close(challenge.contest)
    challenge.withdrawn = True
    challenge.save(update_fields=["withdrawn"])


def tell_makers(game_id: int) -> None:
    """An entry is finished: it has taken a challenge, or it challenges someone back."""
    entry = Entry.objects.get(game=game_id)
    challenge = Challenge.objects.get(contest=entry.contest_id)
    told = Challenge.objects.filter(pk=challenge.pk)
    if challenge.maker_id == entry.pk:
        answered = Entry.objects.filter(game=challenge.source_id or 0).values("contest")
        told = Challenge.objects.filter(contest__in=answered)
    told.update(has_news=True)
