"""Adding a finished game to its players' results."""

from collections import Counter, defaultdict
from itertools import permutations

from django.db.models import Count, F
from django.utils import timezone

from games.models import Move, PlayedSheet, Rivalry, SeatRow, Tally
from games.rules import moves
from games.rules.design_json import as_text
from games.table import Table, Venue
from games.table.catalogue import CATALOGUE, listing_of
from games.table.standings import standing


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
    # In order of user, so that games which close together take their row locks alike. Two that
    # share a rivalry share a tally too, and so never reach the rivalries at once.
    for user_id, seat in sorted(players.items()):
        if only in (None, user_id):
            complete = not cut_short and not table.position.out[seat]
            _add_to_tally(table, user_id, seat, complete)
            note_sheet(table, user_id)
            SeatRow.objects.filter(game_id=table.id, seat=seat).update(counted=complete)
    _add_to_rivalries(table, players, only)


def played_by_own_user(table: Table) -> dict[int, int]:
    """The seat of each user whose own account threw most of its rolls."""
    rolls = Move.objects.filter(game_id=table.id, data__move="roll")
    own_less_others: Counter[int] = Counter()
    for seat, author_id, count in rolls.values_list("seat", "author_id").annotate(Count("pk")):
        own_less_others[seat] += count if author_id == table.seats[seat].user_id else -count
    return {
        seat.user_id: number
        for number, seat in enumerate(table.seats)
        if seat.user_id is not None and own_less_others[number] > 0
    }


def note_sheet(table: Table, user_id: int) -> None:
    """Remember what a user calls the house rules under which this game's results are kept."""
    kind, sheet = table.rules.kind, listing_of(table.rules).sheet
    if sheet and kind not in CATALOGUE:
        played = PlayedSheet(user_id=user_id, kind=kind, sheet=as_text(sheet))
        PlayedSheet.objects.bulk_create(
            [played],
            update_conflicts=True,
            unique_fields=["user", "kind"],
            update_fields=["sheet", "played_at"],
        )


def _add_to_tally(table: Table, user_id: int, seat: int, complete: bool) -> None:
    won, _, total = standing(table, seat)
    tally, _ = Tally.objects.select_for_update().get_or_create(
        user_id=user_id, kind=table.rules.kind
    )
    tally.played += 1
    tally.won += won
    if complete:
        tally.completed += 1
        tally.completed_points += total
        if not table.hinted:
            tally.best = max(tally.best or 0, total)
    tally.save()


def _add_to_rivalries(table: Table, players: dict[int, int], only: int | None) -> None:
    standings = {user_id: standing(table, seat) for user_id, seat in players.items()}
    pairs = [pair for pair in permutations(sorted(players), 2) if only in (None, *pair)]
    Rivalry.objects.bulk_create(
        (Rivalry(user_id=user, friend_id=friend, kind=table.rules.kind) for user, friend in pairs),
        ignore_conflicts=True,
    )
    rows = Rivalry.objects.filter(user__in=players, friend__in=players, kind=table.rules.kind)
    by_outcome = defaultdict(list)
    for row_id, user, friend in rows.values_list("pk", "user", "friend"):
        if (user, friend) in pairs:
            mine, theirs = standings[user], standings[friend]
            outcome = "level" if mine == theirs else "ahead" if mine > theirs else "behind"
            by_outcome[outcome].append(row_id)
    for outcome, row_ids in by_outcome.items():
        added = {outcome: F(outcome) + 1, "last_played": timezone.now()}
        Rivalry.objects.filter(pk__in=row_ids).update(**added)
