"""Adding a finished game to its players' results."""

from django.db.models import Count, F, Q

from games.models import Move, Rivalry, ScoreSheet, Tally
from games.rules import moves
from games.standings import Standing, standing
from games.table import Table, Venue

__all__ = ["Standing", "count_game", "count_latecomer", "standing"]


def count_game(table: Table, last_move: moves.Move) -> None:
    _count(table, cut_short=isinstance(last_move, moves.Resign))


def count_latecomer(table: Table, user_id: int) -> None:
    """For a guest who has taken a finished game into an account. The others have theirs."""
    last_move = Move.objects.get(game_id=table.id, number=table.version)
    _count(table, cut_short=last_move.data["move"] == "resign", only=user_id)


def _count(table: Table, cut_short: bool, only: int | None = None) -> None:
    if table.venue != Venue.MY_GAMES or any(seat.removed for seat in table.seats):
        return
    players = played_by_own_user(table)
    # In order of user, so that games which close together take their row locks alike.
    for user_id, seat in sorted(players.items()):
        if only in (None, user_id):
            complete = not cut_short and not table.position.out[seat]
            _add_to_tally(table, user_id, seat, complete)
            ScoreSheet.objects.filter(game_id=table.id, seat=seat).update(counted=complete)
        for friend_id, friend_seat in players.items():
            if friend_id != user_id and only in (None, user_id, friend_id):
                _add_to_rivalry(table, user_id, seat, friend_id, friend_seat)


def played_by_own_user(table: Table) -> dict[int, int]:
    """The seat of each user whose own account threw most of its rolls."""
    players = {}
    for number, seat in enumerate(table.seats):
        if seat.user_id is not None:
            rolls = Move.objects.filter(game_id=table.id, seat=number, data__move="roll").aggregate(
                all=Count("pk"), own=Count("pk", filter=Q(author_id=seat.user_id))
            )
            if 2 * rolls["own"] > rolls["all"]:
                players[seat.user_id] = number
    return players


def _add_to_tally(table: Table, user_id: int, seat: int, complete: bool) -> None:
    won, _, total = standing(table, seat)
    tally, _ = Tally.objects.select_for_update().get_or_create(user_id=user_id, kind=table.game)
    tally.played += 1
    tally.won += won
    if complete:
        tally.completed += 1
        tally.completed_points += total
        if not table.hinted:
            tally.best = max(tally.best or 0, total)
    tally.save()


def _add_to_rivalry(table: Table, user_id: int, seat: int, friend_id: int, other: int) -> None:
    mine, theirs = standing(table, seat), standing(table, other)
    outcome = "level" if mine == theirs else "ahead" if mine > theirs else "behind"
    rivalry, _ = Rivalry.objects.get_or_create(
        user_id=user_id, friend_id=friend_id, kind=table.game
    )
    setattr(rivalry, outcome, F(outcome) + 1)
    rivalry.save()
