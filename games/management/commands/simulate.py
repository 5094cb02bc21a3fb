import json
import os
import secrets
from math import sqrt
from statistics import fmean, stdev
from typing import Any, TextIO

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import trange

from games.bots import levels
from games.bots.simulation import play_out
from games.rules import GAMES
from games.rules.tape import SEED_BYTES

MAX_GAMES = 10_000_000


def _seats(game: str, bot: str, against: str | None) -> list[str]:
    known, opponents = levels(game), GAMES[game].seat_counts[0] - 1
    if against is not None and not opponents:
        raise CommandError(f"{game} is simulated alone on a sheet: leave out --against")
    seats = [bot] + [known[0] if against is None else against] * opponents
    for level in seats:
        if level not in known:
            raise CommandError(f"{game} has no bot {level!r}: choose from {', '.join(known)}")
    return seats


def _play(game: str, seats: list[str], records: TextIO) -> float:
    """The first seat's total when it plays alone; otherwise 100 for a win."""
    record, end = play_out(game, seats, secrets.token_bytes(SEED_BYTES))
    records.write(json.dumps(record.to_json()) + "\n")
    if len(seats) == 1:
        return end.rules.totals(end.position)[0]
    return 100 * (0 in end.rules.winners(end.position))


def _summary(seats: list[str], results: list[float]) -> str:
    mean, games = fmean(results), len(results)
    unit = "%" if seats[1:] else ""
    verdict = f"wins {mean:.2f}% against {seats[1]}" if seats[1:] else f"mean {mean:.2f}"
    if games == 1:
        return f"{seats[0]}: {verdict}, 1 game"
    error = stdev(results) / sqrt(games)
    return f"{seats[0]}: {verdict}, standard error {error:.2f}{unit}, {games} games"


class Command(BaseCommand):
    help = "Let bots play on fresh seeds, and print the mean total or the share of wins."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", choices=list(GAMES))
        parser.add_argument("--bot", required=True, help="the level in the first seat")
        parser.add_argument("--against", help="its opponent's level at Bones; by default easy")
        parser.add_argument("--games", type=int, default=1000, help="how many; by default 1000")
        parser.add_argument("--records", metavar="FILE", help="write the games here as JSON Lines")

    def handle(self, *args: Any, game: str, games: int, records: str | None, **options: Any) -> str:
        seats = _seats(game, options["bot"], options["against"])
        if not 1 <= games <= MAX_GAMES:
            raise CommandError(f"--games must be from 1 to {MAX_GAMES:,}")
        try:
            with open(records or os.devnull, "w", encoding="utf-8") as file:
                counter = trange(games, unit="game", disable=None, leave=False)
                results = [_play(game, seats, file) for _ in counter]
        except OSError as error:
            raise CommandError(f"cannot write {records}: {error.strerror}") from error
        return _summary(seats, results)
