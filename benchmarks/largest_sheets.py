"""The time and memory of solving a sheet, and the slowest steps of a bot on the largest ones.

    .venv/bin/python benchmarks/largest_sheets.py

Each is measured in a new process, so a first step includes all that has to be built for it.
"""

import resource
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from time import process_time
from typing import Any

from games.bots import coach, levels, next_move, playbook, shelf
from games.bots.simulation import play_out
from games.rules import Rules, play, rules_for, start
from games.rules.design_json import read_design, write_design
from games.rules.sheets import DESIGNS

NEEDS = ("five", "four", "three", "pair", "two-pairs", "full-house", "run-4", "run-5", "any", "1-5")
ROWS = [{"id": needs, "needs": needs, "adds": "all", "plus": [30, 20, 10]} for needs in NEEDS]
EXTREMES = [{"id": needs, "needs": needs} for needs in ("lowest", "highest")]


def sheet(fills: str, rows: list[Any], **more: object) -> dict[str, object]:
    columns = [{"id": f"c{number}", "fill": fill} for number, fill in enumerate(fills.split())]
    # No other target leaves as many sums to tell apart.
    return {"columns": columns, "rows": rows, "bonus": {"at": 53, "points": 50}, **more}


SHEETS = {
    "13 rows with jokers": write_design(DESIGNS["american"]) | {"extra_five": 50},
    "16 rows with jokers": sheet("any", ROWS, extra_five=100),
    "5 called columns": sheet("called " * 5, ROWS[:8] + EXTREMES),
    "5 mixed columns": sheet("any first called down any", ROWS[:8] + EXTREMES, times_ones=True),
}


def rules_named(name: str, folder: Path) -> Rules[Any]:
    shelf.folder = folder
    return rules_for("house", sheet=read_design(SHEETS[name]))


def time_solving(name: str, folder: Path) -> None:
    book = playbook(rules_named(name, folder))
    if book.awaits_solving:
        book.solve(folder, iter)
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{name}: solved in {process_time():.1f} s and {megabytes:.0f} MB", flush=True)


def time_steps(name: str, folder: Path) -> None:
    rules, times = rules_named(name, folder), []
    seats = levels(rules)[::-1]
    state = start(rules, bytes(32), len(seats))
    while (seat := state.position.turn) is not None:
        began = process_time()
        move = next_move(rules, seats[seat], state.position)
        times.append(1000 * (process_time() - began))
        state = play(state, move)
    record = play_out(rules, ["easy"] * 8, bytes(32))[0]
    steps = [(step.before.position, step.move, step.after.position) for step in record.steps()]
    began = process_time()
    coach.hints(rules, steps[0][2])
    hinted = process_time()
    coach.review(rules, steps)
    print(
        f"{name}: mean step {fmean(times):.1f} ms, first choice {times[1]:.0f} ms, slowest after "
        f"it {max(times[2:]):.0f} ms; first hint {hinted - began:.2f} s; "
        f"review of 8 seats {process_time() - hinted:.1f} s",
        flush=True,
    )


def main() -> None:
    processes = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with tempfile.TemporaryDirectory() as folder, processes:
        for measure in (time_solving, time_steps):
            list(processes.map(measure, SHEETS, [Path(folder)] * len(SHEETS)))


if __name__ == "__main__":
    main()
