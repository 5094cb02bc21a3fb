import json
import os
import secrets
from math import sqrt
from statistics import fmean, stdev
from typing import Any, TextIO

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import trange

from games.bots import levels, playbook
from games.bots.simulation import play_out, share_of_win
from games.management.game_arguments import add_game, read_game, solve_if_awaited
from games.rules import Rules, State
from games.rules.tape import SEED_BYTES

MAX_GAMES = 10_000_000
USUAL_RIVAL = "easy"


def _seats(game: Rules[Any], bot: str, against: str | None, paired: bool) -> list[str]:
    known = (*levels(game), *playbook(game).yardsticks)
    if against is None and (paired or 1 not in game.seat_counts):
        against = USUAL_RIVAL
    seats = [bot] if against is None else [bot, against]
    for level in seats:
        if level not in known:
            raise CommandError(f"{game.name} has no bot {level!r}: choose from {', '.join(known)}")
    return seats


def _play(game: Rules[Any], seats: list[str], seed: bytes, records: TextIO) -> State:
    record, end = play_out(game, seats, seed)
    records.write(json.dumps(record.to_json()) + "\n")
    return end


def _result(game: Rules[Any], seats: list[str], paired: bool, records: TextIO) -> float:
    """On a fresh seed: the bot's total when it plays alone, or else its percentage of wins."""
    seed = secrets.token_bytes(SEED_BYTES)
    end = _play(game, seats, seed, records)
    if len(seats) == 1:
        return end.rules.totals(end.position)[0]
    shares = [share_of_win(end, 0)]
    if paired:
        shares.append(share_of_win(_play(game, seats[::-1], seed, records), 1))
    return 100 * fmean(shares)


def _summary(seats: list[str], results: list[float], counted: str) -> str:
    mean, count = fmean(results), len(results)
    unit = "%" if seats[1:] else ""
    verdict = f"wins {mean:.2f}% against {seats[1]}" if seats[1:] else f"mean {mean:.2f}"
    if count == 1:
        return f"{seats[0]}: {verdict}, 1 {counted}"
    error = stdev(results) / sqrt(count)
    return f"{seats[0]}: {verdict}, standard error {error:.2f}{unit}, {count} {counted}s"


class Command(BaseCommand):
    help = "Let bots play on fresh seeds, and print the mean total or the share of wins."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add_game(parser)
        parser.add_argument("--bot", required=True, help="the level in the first seat")
        parser.add_argument(
            "--against",
            help="its opponent: a level, or on a sheet `solo`, the best level playing for its "
            "total; by default nobody, or easy where there must be one",
        )
        length = parser.add_mutually_exclusive_group()
        length.add_argument("--games", type=int, default=1000, help="how many; by default 1000")
        length.add_argument(
            "--pairs", type=int, help="play this many seeds twice, with the seats swapped"
        )
        parser.add_argument("--records", metavar="FILE", help="write the games here as JSON Lines")

    def handle(self, *args: Any, records: str | None, **options: Any) -> str:
        game, paired = read_game(options), options["pairs"] is not None
        seats = _seats(game, options["bot"], options["against"], paired)
        counted = "pair" if paired else "game"
        count = options[f"{counted}s"]
        if not 1 <= count <= MAX_GAMES:
            raise CommandError(f"--{counted}s must be from 1 to {MAX_GAMES:,}")
        if {"perfect", *playbook(game).yardsticks}.intersection(seats):
            solve_if_awaited(game)
        try:
            with open(records or os.devnull, "w", encoding="utf-8") as file:
                counter = trange(count, unit=counted, disable=None, leave=False)
                results = [_result(game, seats, paired, file) for _ in counter]
        except OSError as error:
            raise CommandError(f"cannot write {records}: {error.strerror}") from error
        return _summary(seats, results, counted)
