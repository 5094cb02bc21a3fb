"""Ratings, one for each circle, member and game."""

from circles.models import Circle, RatingChange
from circles.rating_model import Rating, after_game
from games.table import Table
from games.table.standings import standing


def rate(circle: Circle, table: Table, seats: dict[int, int]) -> dict[int, int]:
    """Rate these users against each other, and give their new ratings. Needs the circle's lock."""
    finishes = [(not table.seats[seat].removed, standing(table, seat)) for seat in seats.values()]
    before = [_latest(circle, user_id, table.rules.kind) for user_id in seats]
    after = dict(zip(seats, after_game(before, finishes), strict=True))
    RatingChange.objects.bulk_create(
        RatingChange(
            circle=circle,
            user_id=user_id,
            kind=table.rules.kind,
            game_id=table.id,
            mu=mu,
            sigma=sigma,
        )
        for user_id, (mu, sigma) in after.items()
    )
    return {user_id: rating.shown for user_id, rating in after.items()}


def _latest(circle: Circle, user_id: int, kind: str) -> Rating:
    changes = RatingChange.objects.filter(circle=circle, user_id=user_id, kind=kind)
    return Rating(*changes.order_by("-pk").values_list("mu", "sigma").first() or ())
