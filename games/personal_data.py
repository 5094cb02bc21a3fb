"""A user's share of the games app: handing it over, and erasing it."""

from collections.abc import Iterator
from contextlib import suppress

from django.db.models import Q
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_clearing, account_erasing, data_requested
from games.models import Block, Game, InboxItem, MailChoice, Move, Rivalry, Screen, SeatRow, Tally
from games.models.results import Performance
from games.models.sheets import KeptSheet, PlayedSheet
from games.my_games import inbox
from games.play.stores.database import GameStore
from games.rules.design_json import as_text, write_design
from games.seats import ways_out
from games.table import Venue
from games.table.refusals import NoAccess
from games.table.seat_names import ERASED_NAME
from plumbing.pacing import BATCH, deleting


@receiver(data_requested)
def export(user: User, **_: object) -> dict[str, object]:
    blocks = Block.objects.filter(user=user)
    tallies = Tally.objects.filter(user=user)
    rivalries = Rivalry.objects.filter(user=user)
    performances = Performance.objects.filter(user=user).order_by("ended")
    return {
        "games": _export_games(user),
        "results": list(tallies.values("kind", "played", "won", "best")),
        "results_against_friends": list(
            rivalries.values("friend__username", "kind", "ahead", "level", "behind")
        ),
        "progress": list(
            performances.values(
                "game_id", "kind", "ended", "total", "accuracy", "daily", "hinted", "slips"
            )
        ),
        "sheets": [
            {"sheet": write_design(k.design), "shared": bool(k.token), "changed_at": k.changed_at}
            for k in KeptSheet.objects.filter(owner=user).order_by("pk")
        ],
        "sheets_played": [
            {"kind": each.kind, "sheet": write_design(each.design), "played_at": each.played_at}
            for each in PlayedSheet.objects.filter(user=user).order_by("pk")
        ],
        "blocked_users": list(
            blocks.exclude(blocked=None).values_list("blocked__username", flat=True)
        ),
        "blocked_guests": list(blocks.filter(blocked=None).values_list("guest_name", flat=True)),
        "game_mails": MailChoice.objects.filter(user=user, wanted=True).exists(),
        "tables_last_opened": list(
            SeatRow.objects.filter(user=user).exclude(mode="").values("game_id", "mode")
        ),
        "notices": inbox.exported(user),
    }


def _export_games(user: User) -> Iterator[dict[str, object]]:
    seated = SeatRow.objects.filter(user=user).values_list("game_id", flat=True)
    casual = Game.objects.filter(owner=user).exclude(venue=Venue.MY_GAMES)
    for game_id in sorted({*seated, *casual.values_list("pk", flat=True)}):
        store = GameStore(game_id)
        with suppress(NoAccess):  # a download can take minutes, in which a game may go
            table, record = store.load(), store.record()
            # The table's seed is empty for as long as it is secret.
            secret = {"seed": table.seed or None, "seed_hash": table.seed_hash}
            if not table.deleted:
                yield {
                    "id": game_id,
                    **record.to_json(),
                    **({} if table.options.real_dice else secret),
                }


@receiver(account_erasing)
def erase(user: User, **_: object) -> None:
    """The little that can go at once."""
    Tally.objects.filter(user=user).delete()
    Rivalry.objects.filter(Q(user=user) | Q(friend=user)).delete()
    Block.objects.filter(Q(user=user) | Q(blocked=user)).delete()
    KeptSheet.objects.filter(owner=user).delete()
    PlayedSheet.objects.filter(user=user).delete()
    MailChoice.objects.filter(user=user).delete()
    Screen.objects.filter(user=user).update(user=None)
    InboxItem.objects.filter(about=user, event=InboxItem.Event.DEACTIVATED).delete()


@receiver(account_clearing)
def clear(user: User, **_: object) -> Iterator[object]:
    """The rest, in steps. Games under way go first, since people are waiting at them."""
    own = SeatRow.objects.filter(user=user).order_by("-game_id")
    for rows in (own.filter(game__status=Game.Status.OPEN), own):
        for game_id in list(rows.values_list("game_id", flat=True)):
            ways_out.withdraw(game_id, user)
            yield game_id
    yield from _rename_seats_left(user)
    authored = Move.objects.filter(author=user).values_list("pk", flat=True)
    while batch := list(authored[: 4 * BATCH]):
        yield Move.objects.filter(pk__in=batch).update(author=None)
    yield from deleting(InboxItem.objects.filter(user=user))
    yield from deleting(Performance.objects.filter(user=user))
    erase(user)  # a game that ended meanwhile has added to the results


def forget_sheet_names(game_id: int) -> None:
    """The row of a deleted game stays for the ledger, and needs only its sheet's rules."""
    if design := Game.objects.get(pk=game_id).design:
        Game.objects.filter(pk=game_id).update(sheet=as_text(design.without_names))


def _rename_seats_left(user: User) -> Iterator[int]:
    left = SeatRow.objects.filter(left_by=user).values_list("game_id", "seat")
    for game_id, seat in list(left):
        store = GameStore(game_id)
        with store.lock() as table:
            store.save(ways_out.vacated(table, seat, ERASED_NAME))
        yield game_id
