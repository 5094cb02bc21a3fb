"""About how long a game takes, for whoever is choosing one."""

from collections.abc import Sequence
from typing import Any

from games.rules import Rules
from games.table import Seat, SeatKind

# Guesses at an easy pace, not measurements.
SECONDS_A_TURN = 20
SECONDS_A_BOTS_TURN = 5
TURNS_IN_A_RACE = 15
STEP_MINUTES = 5


def minutes_for(rules: Rules[Any], seats: Sequence[Seat]) -> int:
    one_round = sum(
        SECONDS_A_BOTS_TURN if seat.kind == SeatKind.BOT else SECONDS_A_TURN for seat in seats
    )
    minutes = one_round * (rules.turns or TURNS_IN_A_RACE) / 60
    return STEP_MINUTES * max(round(minutes / STEP_MINUTES), 1)
