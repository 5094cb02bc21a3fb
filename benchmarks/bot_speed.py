"""CPU time of each bot's steps, of loading a game's tables, and of a whole review.

.venv/bin/python benchmarks/bot_speed.py

The best bot plays at a table of two and at a full one, since it weighs its rivals' sheets.
"""

import random
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import fmean, quantiles
from time import process_time

from games.bots import levels, next_move
from games.bots.coach import review
from games.bots.simulation import play_out
from games.rules import GAMES, play, start

SEATS_TIMED = 48
seeds = random.Random(0)


def step_times(game: str, level: str, seats: int = 0) -> list[float]:
    state = start(GAMES[game], seeds.randbytes(32), seats or GAMES[game].seat_counts[0])
    times = []
    while state.position.turn is not None:
        began = process_time()
        move = next_move(game, level, state.position)
        times.append(1000 * (process_time() - began))
        state = play(state, move)
    return times


def review_time(game: str, seats: int) -> float:
    record, _ = play_out(game, ["easy"] * seats, seeds.randbytes(32))
    steps = [(step.before.position, step.move, step.after.position) for step in record.steps()]
    began = process_time()
    review(game, steps)
    return process_time() - began


def report(game: str, level: str, seats: int, games: int) -> None:
    times = [time for _ in range(games) for time in step_times(game, level, seats)]
    print(
        f"{game} {level}, {seats} seats: mean {fmean(times):.2f} ms, "
        f"99th percentile {quantiles(times, n=100)[-1]:.2f} ms, slowest {max(times):.2f} ms"
    )


def time_game(game: str) -> None:
    """Nothing is played beforehand but one choice, so the steps include every other first use."""
    *lower, best = levels(game)
    state, full = start(GAMES[game], bytes(32), 2), GAMES[game].seat_counts[-1]
    began = process_time()
    for _ in range(8):
        state = play(state, next_move(game, best, state.position))
    print(f"{game} loading: {1000 * (process_time() - began):.0f} ms")
    for seats in sorted({2, full}, reverse=True):
        report(game, best, seats, SEATS_TIMED // seats)
    for level in lower:
        report(game, level, 2, 3)
    print(f"{game} review of {full} seats: {review_time(game, full):.2f} s", flush=True)


def main() -> None:
    # A new process for each game, or one would find what another had loaded.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes:
        list(processes.map(time_game, GAMES))


if __name__ == "__main__":
    main()
