"""Keeping what the coach found in a game, as points for its users' charts."""

from django.db import transaction
from django.db.models import Q, QuerySet

from games.models import Game, SeatRow
from games.models.game import TO_CHART
from games.models.results import Performance
from games.play.results import note_sheet
from games.play.stores.base import Store
from games.study.verdict import Verdict
from games.table import Table, Venue
from games.table.authority import has_one_person


def games_to_chart() -> QuerySet[Game]:
    return Game.objects.filter(TO_CHART)


def is_awaiting_coach(user_id: int) -> bool:
    counted = Q(seats__user_id=user_id, seats__counted=True)
    own = Q(owner_id=user_id, venue__in=[Venue.CASUAL, Venue.DAILY])
    return games_to_chart().filter(counted | own).exists()


def charted_seats(table: Table) -> dict[int, int]:
    """The user of each seat that goes on a chart."""
    if table.options.real_dice:
        return {}
    if table.venue == Venue.MY_GAMES:
        counted = SeatRow.objects.filter(game_id=table.id, counted=True)
        seats = counted.filter(user__isnull=False, user__erased_at=None)
        return dict(seats.values_list("seat", "user_id"))
    # Round one device, nothing says which seat was the account's.
    if not has_one_person(table) or any(table.position.out):
        return {}
    owned = Game.objects.filter(pk=table.id, owner__isnull=False, owner__erased_at=None)
    owner = owned.values_list("owner_id", flat=True).first()
    return {} if owner is None else {table.owner_seat: owner}


def keep(table: Table, verdict: Verdict) -> None:
    """Once for a game, and again if another account takes a seat in it."""
    waiting = games_to_chart().filter(pk=table.id)
    if not waiting.exists():
        return
    with transaction.atomic():
        # This locks the game, so a guest who signs up is either seen below or asks again.
        if not waiting.update(charted=True):
            return
        totals, performances = table.rules.totals(table.position), []
        for seat, user_id in charted_seats(table).items():
            own = verdict.seats[seat]
            if own.accuracy is not None:
                note_sheet(table, user_id)
                performances.append(
                    Performance(
                        user_id=user_id,
                        game_id=table.id,
                        kind=table.rules.kind,
                        ended=table.waiting_since,
                        total=totals[seat],
                        accuracy=own.accuracy,
                        daily=table.venue == Venue.DAILY,
                        hinted=table.hinted,
                        slips=_slips(verdict, seat),
                    )
                )
        Performance.objects.bulk_create(performances, ignore_conflicts=True)


def _slips(verdict: Verdict, seat: int) -> dict[str, object]:
    habits = {
        slip.habit.value: {"cost": round(slip.cost, 4), "worst": round(slip.worst.lost, 4)}
        for slip in verdict.seats[seat].slips
    }
    return {"seat": seat, "in_points": verdict.in_points, "habits": habits}


def pass_over(store: Store) -> bool:
    """Take a game off the coach's list if it goes on nobody's chart."""
    with store.lock() as table:
        if charted_seats(table):
            return False
        give_up(table.id)
    return True


def give_up(game_id: int) -> None:
    Game.objects.filter(pk=game_id).update(charted=True)
