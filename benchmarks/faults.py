"""Plays on two processes while servers are killed and sockets cut, and checks that nothing is lost.

docs/speed.md describes the run, and the scenarios.
"""

import argparse
import asyncio
import sys

from tests.support.faults import scenarios
from tests.support.faults.run import Outcome, open_cluster, run_faults
from tests.support.faults.stage import PROMISED_SECONDS, Stage
from tests.support.load.stacks import TITLES
from tests.support.programs import MissingProgram


def report(outcome: Outcome) -> str:
    counts = outcome.counts
    lines = ["| What | Times | Longest |", "| --- | --- | --- |"]
    lines += [f"| {what} | {len(own)} | {max(own):.2f} s |" for what, own in outcome.waits.items()]
    lines += [
        "",
        f"Acknowledged: {counts['move']:,} moves, {counts['chat']:,} chat messages"
        f" and {len(outcome.created)} new games.",
        f"Sent again: {counts['sent again']}, of which at least"
        f" {counts['sent again though stored']} had been stored."
        f" Reconnections: {counts['connections'] - len(outcome.pages)}.",
        "",
    ]
    return "\n".join(lines + (outcome.faults or ["Every check passed."]))


def report_scenario(name: str, stage: Stage) -> str:
    verdict = "within" if stage.kept_promise else "PAST"
    lines = [f"{name}, on {TITLES[stage.stack.name]}"]
    lines += [f"  {what}: {figure}" for what, figure in stage.figures.items()]
    lines.append(
        f"  The bystanders' slowest of {len(stage.waits)} moves: {max(stage.waits):.2f} s,"
        f" {verdict} the promise of {PROMISED_SECONDS} s"
    )
    return "\n".join(lines + [f"  FAULT: {fault}" for fault in stage.faults])


def run_scenarios(names: list[str], only_on: str | None, small: bool) -> bool:
    """Whether any failed."""
    failed = False
    for name in names:
        for on in scenarios.load(name).ON:
            if only_on in (None, on):
                stage = scenarios.play(name, on, small)
                print(report_scenario(name, stage), flush=True)
                failed |= bool(stage.faults) or not stage.kept_promise
    return failed


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.faults", description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        metavar="SCENARIO",
        help=f"run these instead: all, or any of {', '.join(scenarios.NAMES)}",
    )
    parser.add_argument(
        "--short",
        action="store_true",
        help="about a minute, instead of six; a scenario at its small size",
    )
    parser.add_argument("--on", choices=TITLES, help="a scenario on this stack only")
    options = parser.parse_args()
    if unknown := set(options.names) - {"all", *scenarios.NAMES}:
        parser.error(f"there is no scenario called {', '.join(sorted(unknown))}")
    if options.names:
        names = scenarios.NAMES if "all" in options.names else options.names
        return run_scenarios(names, options.on, options.short)
    long = not options.short
    with open_cluster(3 if long else 2) as cluster:
        outcome = asyncio.run(run_faults(cluster, 8 if long else 3, long))
    print(report(outcome))
    return bool(outcome.faults)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except MissingProgram as missing:
        sys.exit(f"The fault run {missing}.")
