"""Adding a finished game to every circle that two or more of its players share."""

from collections.abc import Collection

from django.db.models import Count, QuerySet
from django.utils import timezone

from circles import house_sheets, ratings
from circles.models import ALL_TIME, Circle, Membership, Score, month_of
from games.play.results import played_by_own_user
from games.rules import moves
from games.table import Table, Venue
from games.table.standings import standing


def count_game(table: Table, last_move: moves.Move) -> None:
    users = {seat.user_id for seat in table.seats if seat.user_id is not None}
    if table.venue != Venue.MY_GAMES or len(users) < 2:
        return
    circles = list(_shared_by(users).order_by("pk").select_for_update(no_key=True))
    players = played_by_own_user(table) if circles else {}
    is_rated = players.keys() == users and not table.hinted
    for circle in circles:
        # Asked again under the lock, since someone may have left meanwhile.
        members = circle.memberships.filter(user_id__in=players)
        seats = {user_id: players[user_id] for user_id in members.values_list("user_id", flat=True)}
        if len(seats) > 1:
            _count_in(circle, table, seats, is_rated, isinstance(last_move, moves.Resign))


def _shared_by(users: Collection[int]) -> QuerySet[Circle]:
    seated = Membership.objects.filter(user_id__in=users).values("circle_id")
    shared = seated.annotate(members=Count("pk")).filter(members__gt=1)
    return Circle.objects.filter(pk__in=shared.values("circle_id"))


def _count_in(
    circle: Circle, table: Table, seats: dict[int, int], is_rated: bool, cut_short: bool
) -> None:
    now = timezone.now()
    rated = ratings.rate(circle, table, seats) if is_rated else {}
    for user_id, seat in seats.items():
        rating = rated.get(user_id)
        for period in (ALL_TIME, month_of(now)):
            key = {"circle": circle, "kind": table.rules.kind, "period": period, "user_id": user_id}
            score = Score.objects.filter(**key).first() or Score(**key)
            _add(score, table, seat, cut_short)
            # An unrated game carries the rating of all time into a new month.
            rating = score.rating = score.rating if rating is None else rating
            score.save()
    circle.memberships.filter(user_id__in=seats).update(active_at=now)
    Circle.objects.filter(pk=circle.pk).update(last_kind=table.rules.kind)
    house_sheets.note_played(circle, table)


def _add(score: Score, table: Table, seat: int, cut_short: bool) -> None:
    won, stayed, total = standing(table, seat)
    score.played += 1
    score.won += won
    if cut_short or not stayed:
        return
    score.completed += 1
    score.completed_points += total
    if table.hinted:
        return
    if score.best is None or total > score.best:
        score.best, score.best_game_id = total, table.id
    runner_up = max(standing(table, other) for other in range(len(table.seats)) if other != seat)
    if won and runner_up.stayed and total - runner_up.total > (score.margin or 0):
        score.margin, score.margin_game_id = total - runner_up.total, table.id
