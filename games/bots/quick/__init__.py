"""Quick Yams: the weaker bots of Yams, and exact best play."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from games.bots import yams
from games.bots.playbook import Progress
from games.bots.quick import solver
from games.bots.quick.endings import encode, endings
from games.bots.sheet.endgame import Endgame
from games.bots.sheet.outlook import TURNS_CACHED, Outlook, View
from games.bots.sheet.playbook import SheetPlaybook
from games.bots.yams import parts
from games.rules.scoring import Scores
from games.rules.sheets import QUICK, YAMS

_table = cache(solver.load)


def _as_in_yams(view: View) -> View:
    """A Yams bot, shown a sheet whose other columns are full."""
    return lambda scores: view(scores + (0,) * (YAMS.turns - QUICK.turns))


@lru_cache(TURNS_CACHED)
def perfect(scores: Scores) -> Outlook:
    lower, top = encode(scores)
    worth = endings().worth(np.array([lower]), np.array([top]), _table())[:, 0]
    return endings().search(scores, worth)


def _to_come(scores: Scores) -> float:
    return float(_table()(*np.array(encode(scores))))


class QuickPlaybook(SheetPlaybook):
    exact = True
    averages = {"beginner": 191, "easy": 258, "medium": 267, "normal": 274, "perfect": 284}

    def solve(self, folder: Path, progress: Progress) -> str:
        table = solver.solve(progress)
        solver.save(table, folder)
        return f"Best play averages {table[encode((None,) * QUICK.turns)]:.2f}."


ENDGAME = Endgame(QUICK, parts.groups(0), perfect, _to_come, turn_spread=22)
PLAYBOOK = QuickPlaybook(
    QUICK,
    {
        "easy": _as_in_yams(yams.easy),
        "medium": _as_in_yams(yams.medium),
        "normal": _as_in_yams(yams.normal),
        "perfect": perfect,
    },
    _to_come,
    ENDGAME,
)
