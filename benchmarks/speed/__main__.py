"""Measures the site's speed on throwaway servers, and prints a Markdown table.

Each part's module describes its method. All of the site's limits stay on.
"""

import argparse
import asyncio
import os
import platform
import sys
from contextlib import ExitStack
from pathlib import Path

from benchmarks.speed import (
    circle,
    daily_rank,
    drafts,
    eight_seats,
    event,
    first_visit,
    garbage,
    growth,
    latency,
    memory,
    moves,
    page_update,
    pages,
    scale,
    slow_link,
)
from tests.support.load.stacks import TITLES, Figures, Options, Stack, open_stack
from tests.support.programs import MissingProgram, find_program
from tests.support.release import checkout
from yams_site.server.network import allow_many_sockets

PARTS = {
    "moves": moves.measure,
    "rank": daily_rank.measure,
    "drafts": drafts.measure,
    "latency": latency.measure,
    "eight": eight_seats.measure,
    "event": event.measure,
    "update": page_update.measure,
    "tap": slow_link.measure,
    "memory": memory.measure,
    "garbage": garbage.measure,
    "pages": pages.measure,
    "scale": scale.measure,
    "visit": first_visit.measure,
    "growth": growth.measure,
    "circle": circle.measure,
}
IN_TURNS = {
    "moves": moves.compare,
    "memory": memory.compare,
    "pages": pages.compare,
    "update": page_update.compare,
}
TODAY_ONLY = ("drafts", "rank", "event")  # no earlier release has the code that they need


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--part", action="append", choices=PARTS, help="default: all")
    parser.add_argument("--on", action="append", choices=TITLES, help="default: both")
    parser.add_argument(
        "--against",
        metavar="COMMIT",
        help="also measure this commit; for moves it takes the relays' place",
    )
    parser.add_argument("--brief", action="store_true", help="short runs, at a tenth of the size")
    parser.add_argument("--seconds", type=float, help="of load for each figure (30; brief: 3)")
    parser.add_argument("--sockets", type=int, help="idle ones (2,000; brief: 200)")
    parser.add_argument("--crowd", type=int, help="sockets, for scale (10,000; brief: 1,000)")
    parser.add_argument("--games", type=int, help="in the large database (100,000; brief: 10,000)")
    parser.add_argument(
        "--profile",
        type=Path,
        metavar="FOLDER",
        help="after measuring moves, play on under py-spy (pip install py-spy)",
    )
    return parser.parse_args()


def markdown(columns: dict[str, Figures]) -> str:
    names = dict.fromkeys(name for figures in columns.values() for name in figures)
    rows = [["Figure", *columns], ["---"] * (len(columns) + 1)]
    rows += [[name, *(figures.get(name, "") for figures in columns.values())] for name in names]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def measure(part: str, stacks: dict[str, Stack], options: Options) -> dict[str, Figures]:
    if part in IN_TURNS and len(stacks) > 1:
        return asyncio.run(IN_TURNS[part](stacks, options))
    own = list(stacks.items())[: 1 if part in TODAY_ONLY else None]
    return {title: asyncio.run(PARTS[part](stack, options)) for title, stack in own}


def main() -> None:
    arguments = read_arguments()
    if arguments.profile:
        find_program("py-spy")
    share = 10 if arguments.brief else 1
    options = Options(
        seconds=arguments.seconds or 30 / share,
        rounds=1 if arguments.brief else 5,
        idle_sockets=arguments.sockets or 2000 // share,
        stored_games=arguments.games or 100_000 // share,
        profile=arguments.profile,
        crowd=arguments.crowd or 10_000 // share,
    )
    allow_many_sockets()
    load = os.getloadavg()[0]
    columns: dict[str, Figures] = {}
    try:
        for name in arguments.on or TITLES:
            with ExitStack() as running:
                stack = running.enter_context(open_stack(name))
                stacks = {TITLES[name]: stack}
                if commit := arguments.against:
                    root = running.enter_context(checkout(commit))
                    stacks[f"{TITLES[name]}, {commit}"] = running.enter_context(stack.apart(root))
                for part in arguments.part or PARTS:
                    print(f"Measuring {part} on {TITLES[name]}…", file=sys.stderr)
                    for title, figures in measure(part, stacks, options).items():
                        columns.setdefault(title, {}).update(figures)
    finally:
        print(markdown(columns))
    print(
        f"\n{os.cpu_count()} cores ({platform.machine()}), Python {platform.python_version()},"
        f" load average {load:.1f} at the start."
    )


if __name__ == "__main__":
    try:
        main()
    except MissingProgram as missing:
        sys.exit(f"The benchmark {missing}.")
