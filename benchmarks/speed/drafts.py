"""What drafts gain: the load of `moves`, on the site as it is and on one that locks every move.

The two take turns, and each figure is the median of the rounds. Run as a program, this module is
`yams` with drafts switched off.
"""

import contextlib
import math
import sys
from dataclasses import replace
from statistics import median

from benchmarks import beside
from benchmarks.speed import moves
from benchmarks.speed.stacks import Figures, Options, Stack
from benchmarks.speed.tables import seated, tables_from
from tests.support import ROOT
from tests.support.servers import Redis

PROGRAMS = {"with": None, "without": [sys.executable, "-m", __spec__.name]}


async def measure(stack: Stack, options: Options) -> Figures:
    spare_games = math.ceil((options.seconds + moves.WARM_UP_SECONDS) / moves.FASTEST_GAME_SECONDS)
    rounds: dict[str, list[moves.Round]] = {name: [] for name in PROGRAMS}
    async with contextlib.AsyncExitStack() as running:
        contenders = {}
        for name, program in PROGRAMS.items():
            # Both number their games from 1, so neither may hear the other's events.
            apart = replace(stack, redis=stack.redis and running.enter_context(Redis()))
            site = running.enter_context(apart.site(program=program, PYTHONPATH=ROOT))
            made = beside.call(
                site, "benchmarks.seeding.make_tables", moves.TABLES, spare_games, False
            )
            tables = await running.enter_async_context(seated(tables_from(site.port, made)))
            await moves.play(tables, moves.WARM_UP_SECONDS)
            contenders[name] = site, tables
        for _ in range(options.rounds):
            for name, (site, tables) in contenders.items():
                seconds = options.seconds / options.rounds
                rounds[name].append(await moves.one_round(site, stack, tables, seconds))
    rates = {name: median(each.rate for each in own) for name, own in rounds.items()}
    figures = {}
    for name, own in rounds.items():
        cpu = median(each.server_ms for each in own)
        figures[f"Moves a second {name} drafts"] = f"{rates[name]:,.0f} ({cpu:.2f} ms of CPU each)"
    return figures | {"Gain from drafts": f"{rates['with'] / rates['without'] - 1:.0%}"}


def main() -> None:
    import daphne.server  # noqa: F401  (Twisted's reactor must be the first)
    import django

    django.setup()
    from games.live.table_socket import TableSocket
    from yams_site import cli

    async def no_draft(*_: object) -> None:
        return None

    TableSocket._submit_as_draft = no_draft  # type: ignore[assignment,method-assign]
    cli.main()


if __name__ == "__main__":
    main()
