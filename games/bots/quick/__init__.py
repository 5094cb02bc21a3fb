"""Quick Yams: the weaker bots of Yams, and exact best play."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from games.bots import yams
from games.bots.playbook import Progress
from games.bots.quick import solver
from games.bots.quick.endings import encode, endings
from games.bots.sheet.holds import Turn, plain
from games.bots.sheet.playbook import TURNS_CACHED, Outlook, SheetPlaybook, View
from games.rules.quick import QUICK
from games.rules.sheet import Scores
from games.rules.yams import YAMS

_table = cache(solver.load)


def _as_in_yams(view: View) -> View:
    """A Yams bot, shown a sheet whose other columns are full."""
    return lambda scores: view(scores + (0,) * (YAMS.turns - QUICK.turns))


@lru_cache(TURNS_CACHED)
def perfect(scores: Scores) -> Outlook:
    lower, top = encode(scores)
    worth = endings().worth(np.array([lower]), np.array([top]), _table())[:, 0]
    turn = Turn(plain(), endings().stop(worth))
    index = endings().index
    return Outlook(plain(), turn.held, lambda box, points: float(worth[index[box, points]]))


class QuickPlaybook(SheetPlaybook):
    exact = True

    def to_come(self, scores: Scores) -> float:
        return float(_table()(*np.array(encode(scores))))

    def solve(self, folder: Path, progress: Progress) -> str:
        table = solver.solve(progress)
        solver.save(table, folder)
        return f"Best play averages {table[encode((None,) * QUICK.turns)]:.2f}."


PLAYBOOK = QuickPlaybook(
    QUICK, {"easy": _as_in_yams(yams.easy), "normal": _as_in_yams(yams.normal), "perfect": perfect}
)
