"""CPU time of each bot's steps, of its first step in a new process, and of a whole review.

.venv/bin/python benchmarks/bot_speed.py
"""

import random
from statistics import fmean, quantiles
from time import process_time

from games.bots import levels, next_move
from games.bots.coach import review
from games.bots.simulation import play_out
from games.rules import GAMES, play, start

GAMES_TIMED = 50
seeds = random.Random(0)


def step_times(game: str, level: str) -> list[float]:
    state, times = start(GAMES[game], seeds.randbytes(32), GAMES[game].seat_counts[0]), []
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


def main() -> None:
    for game, rules in GAMES.items():
        for level in reversed(levels(game)):
            loading = max(step_times(game, level))
            times = [time for _ in range(GAMES_TIMED) for time in step_times(game, level)]
            print(
                f"{game} {level}: mean {fmean(times):.2f} ms, "
                f"99th percentile {quantiles(times, n=100)[-1]:.2f} ms, "
                f"slowest {max(times):.2f} ms, first use {loading:.0f} ms"
            )
        seats = rules.seat_counts[-1]
        print(f"{game} review of {seats} seats: {review_time(game, seats):.2f} s")


if __name__ == "__main__":
    main()
