"""Plays on two processes while servers are killed and sockets cut, and checks that nothing is lost.

docs/faults.md describes the run.
"""

import argparse
import asyncio
import sys

from benchmarks.faults.run import Outcome, open_cluster, run_faults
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


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--short", action="store_true", help="about a minute, instead of seven")
    long = not parser.parse_args().short
    with open_cluster(3 if long else 2) as cluster:
        outcome = asyncio.run(run_faults(cluster, 8 if long else 3, long))
    print(report(outcome))
    return bool(outcome.faults)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except MissingProgram as missing:
        sys.exit(f"The fault run {missing}.")
