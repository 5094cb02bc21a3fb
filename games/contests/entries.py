"""Opening a contest, entering it, and closing it.

Whatever locks both takes the contest first, then a game, then its entry. A move takes no contest.
"""

from collections.abc import Iterable
from datetime import datetime
from functools import partial

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from accounts.models import User
from games.bus import bus, table_topic
from games.casual.tidying import delete_games
from games.casual.visitor import Visitor
from games.models import Contest, Entry, Game, Sitting
from games.models.casual import new_seed
from games.play.stores.database import GameStore
from games.rules.design_json import as_text
from games.seats.creation import store_new_game
from games.table import Holder, Seat, Venue
from games.table.catalogue import Listing
from games.table.refusals import NotAllowed


def open_contest(
    venue: Venue, listing: Listing, closes_at: datetime, seed: str = "", address: str = ""
) -> Contest:
    return Contest.objects.create(
        venue=venue,
        kind=listing.name,
        sheet=as_text(listing.sheet),
        seed=seed or new_seed(),
        address=address,
        closes_at=closes_at,
    )


def entries_of(user: User | None, browser: str, contests: Iterable[Contest]) -> QuerySet[Entry]:
    """The account's, or else the first that the browser played, which it may no longer hold."""
    if user:
        return Entry.objects.filter(user=user, contest__in=contests)
    return Entry.objects.filter(sittings__browser=browser, sittings__contest__in=contests)


def entry_of(contest: Contest, user: User | None, browser: str) -> Entry | None:
    return entries_of(user, browser, [contest]).first()


def lock(contest: Contest) -> None:
    """Until the transaction ends, nobody else enters, and the closing time stays as it now is."""
    row = Contest.objects.select_for_update(no_key=True).filter(pk=contest.pk)
    contest.closes_at = row.values_list("closes_at", flat=True).first() or contest.created_at


@transaction.atomic
def enter(
    contest: Contest, name: str, user: User | None, browser: str, ranked: bool = True
) -> Entry:
    """The account holds it, or else the browser. Asked twice over, it makes one.

    A contest that has closed can be entered only unranked, and then with no limit of time.
    """
    lock(contest)
    if earlier := entry_of(contest, user, browser):
        return earlier
    closes_at = None if contest.closed else contest.closes_at
    if ranked and not closes_at:
        raise NotAllowed(gettext_noop("It is too late: play has closed."))
    game = store_new_game(
        contest.kind,
        Venue(contest.venue),
        [Seat(name)],
        contest.seed,
        contest.design,
        closes_at=closes_at,
        **Visitor(user, browser).ownership,
    )
    entry = Entry.objects.create(
        contest=contest,
        game=game,
        user=user,
        name=name,
        ranked=ranked,
        awaits_count=ranked and contest.day is not None,
    )
    if not sit(entry, browser):
        mark_second_try(entry)
    return entry


def sit(entry: Entry, browser: str) -> bool:
    """Note that a browser shows these dice. Returns whether this entry is its first to do so."""
    if not browser:
        return True
    first, _ = Sitting.objects.get_or_create(
        contest_id=entry.contest_id, browser=browser, defaults={"entry": entry}
    )
    return first.entry_id == entry.pk


def mark_second_try(entry: Entry) -> None:
    if not entry.second_try:
        entry.second_try = True
        entry.save(update_fields=["second_try"])


@transaction.atomic
def rename(entry: Entry, name: str) -> None:
    if entry.game_id:
        store = GameStore(entry.game_id)
        with store.lock() as table:
            store.save(table.with_seat(0, name=name, unnamed=False))
    entry.name = name
    entry.save(update_fields=["name"])


@transaction.atomic
def hand_over(entry: Entry, browser: str) -> None:
    """A guest's, to another browser or to none. Whoever held it loses it at once."""
    if entry.game_id:
        store = GameStore(entry.game_id)
        with store.lock() as table:
            store.save(replace(table, holder=Holder(None, browser)))
    entry.sittings.all().delete()
    if browser:
        Sitting.objects.update_or_create(
            contest_id=entry.contest_id, browser=browser, defaults={"entry": entry}
        )


@transaction.atomic
def close(contest: Contest) -> None:
    """Every sheet counts as it stands, and the seed is no longer secret. It never opens again."""
    lock(contest)
    if contest.closed:
        return
    contest.closes_at = timezone.now()
    contest.save(update_fields=["closes_at"])
    games = Game.objects.filter(entry__contest=contest)
    # With a new revision, a move that was judged by the old time is judged again.
    games.update(closes_at=contest.closes_at, revision=F("revision") + 1)
    for game_id in games.values_list("pk", flat=True):
        transaction.on_commit(partial(bus.publish, table_topic(game_id), None))


def delete_contest(contest: Contest) -> None:
    delete_games(Game.objects.filter(entry__contest=contest))
    contest.delete()
