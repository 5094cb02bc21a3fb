"""What each level averages on the ready-made sheets, for the forms that offer them.

    .venv/bin/python benchmarks/sheet_levels.py [SHEET ...]

It writes `games/bots/tables/averages.json`. On a solved sheet a game counts as what best play
expects less what the bot gave away: the same mean as the totals have, with far less noise.
"""

import json
import sys
from math import sqrt
from statistics import fmean, stdev

from games.bots import levels, playbook  # isort: skip  (before NumPy, for its one BLAS thread)

from games.bots.arrays import TABLES
from games.bots.coach import review
from games.bots.simulation import play_out
from games.rules.sheets import READY_MADE

GAMES = 400


def result(sheet: str, level: str, number: int) -> float:
    record, end = play_out(sheet, [level], number.to_bytes(32))
    if not playbook(sheet).exact:
        return end.rules.totals(end.position)[0]
    verdict = review(sheet, ((s.before.position, s.move, s.after.position) for s in record.steps()))
    return verdict.expected - verdict.lost[0]


def main() -> None:
    path = TABLES / "averages.json"
    averages = json.loads(path.read_bytes())
    for sheet in sys.argv[1:] or READY_MADE:
        averages[sheet] = {}
        for level in levels(sheet):
            results = [result(sheet, level, number) for number in range(GAMES)]
            averages[sheet][level] = round(fmean(results))
            error = stdev(results) / sqrt(GAMES)
            print(f"{sheet} {level}: {fmean(results):.1f} ± {error:.1f}", flush=True)
    path.write_text(json.dumps(averages, indent=2) + "\n")


if __name__ == "__main__":
    main()
