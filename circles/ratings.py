"""Ratings, one for each circle, member and game. `openskill` does the arithmetic."""

from openskill.models import PlackettLuce, PlackettLuceRating

from circles.models import Circle, RatingChange
from games.standings import standing
from games.table import Table

MODEL = PlackettLuce()
FIRST_RATING = 1000
POINTS_FOR_MU = 20


def rate(circle: Circle, table: Table, seats: dict[int, int]) -> dict[int, int]:
    """Rate these users against each other, and give their new ratings. Needs the circle's lock."""
    finishes = [(not table.seats[seat].removed, standing(table, seat)) for seat in seats.values()]
    ranks: list[float] = [sum(other > own for other in finishes) for own in finishes]
    teams = MODEL.rate([[_latest(circle, user_id, table.game)] for user_id in seats], ranks=ranks)
    changes = RatingChange.objects.bulk_create(
        RatingChange(
            circle=circle,
            user_id=user_id,
            kind=table.game,
            game_id=table.id,
            mu=rating.mu,
            sigma=rating.sigma,
        )
        for user_id, (rating,) in zip(seats, teams, strict=True)
    )
    return {change.user_id: shown(change.mu) for change in changes}


def shown(mu: float) -> int:
    # Not openskill's ordinal, which can rise with a loss while sigma is shrinking.
    return round(FIRST_RATING + POINTS_FOR_MU * (mu - MODEL.mu))


def _latest(circle: Circle, user_id: int, kind: str) -> PlackettLuceRating:
    changes = RatingChange.objects.filter(circle=circle, user_id=user_id, kind=kind)
    latest = changes.order_by("-pk").first()
    return MODEL.rating(latest.mu, latest.sigma) if latest else MODEL.rating()
