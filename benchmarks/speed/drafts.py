"""What drafts gain: the load of `moves`, on the site as it is and on one that locks every move.

The two take turns, and each figure is the median of the rounds. Run as a program, this module is
`yams` with drafts switched off.
"""

import contextlib
import sys
from statistics import median

from benchmarks.speed import moves
from tests.support import ROOT
from tests.support.load.stacks import Figures, Options, Stack

PROGRAMS = {"with": None, "without": [sys.executable, "-m", __spec__.name]}


async def measure(stack: Stack, options: Options) -> Figures:
    async with contextlib.AsyncExitStack() as running:
        contenders = {}
        for name, program in PROGRAMS.items():
            apart = running.enter_context(stack.apart())
            playing = await moves.warmed_up(
                running, apart, options, program=program, PYTHONPATH=ROOT
            )
            contenders[name] = moves.Contender(apart, *playing)
        rounds = await moves.in_turns(contenders, options)
    rates = {name: median(each.rate for each in own) for name, own in rounds.items()}
    figures = {}
    for name, own in rounds.items():
        cpu = median(each.server_ms for each in own)
        figures[f"Moves a second {name} drafts"] = f"{rates[name]:,.0f} ({cpu:.2f} ms of CPU each)"
    return figures | {"Gain from drafts": f"{rates['with'] / rates['without'] - 1:.0%}"}


def main() -> None:
    import django

    import yams_site.server.web_server  # noqa: F401  (Twisted's reactor must be the first)

    django.setup()
    from games.live import drafts
    from yams_site import cli

    async def no_draft(*_: object) -> None:
        return None

    drafts.save = no_draft
    cli.main()


if __name__ == "__main__":
    main()
