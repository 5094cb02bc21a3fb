"""The tables of solved sheets: shipped for the ready-made ones, and on the shelf for the rest."""

from contextlib import suppress
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np

from games.bots import arrays, shelf
from games.bots.arrays import Floats
from games.bots.playbook import Progress
from games.bots.sheet import table_file
from games.bots.sheet.entries import Entries
from games.bots.sheet.outlook import Outlook
from games.bots.sheet.solver import Solver, ToCome
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules
from games.rules.sheets import READY_MADE

TABLES_OPEN = 32


class Solution:
    """Best play on a model. Its `table` is None if it ships, and is then read on first use."""

    def __init__(self, model: SheetRules, table: Floats | None = None) -> None:
        self._model, self._shelved = model, table

    @cached_property
    def _solver(self) -> Solver:
        return Solver(Entries(self._model))

    @cached_property
    def _table(self) -> tuple[ToCome, float | None]:
        if (table := self._shelved) is None:
            return table_file.load(self._model.name)
        return lambda lower, top: table[lower, top].astype(float), None

    def view(self, scores: Scores) -> Outlook:
        return self._solver.entries.search(scores, self._solver.worth_on(scores, self._table[0]))

    def to_come(self, scores: Scores) -> float:
        (table, unrounded), sheet = self._table, self._solver.encode(scores)
        if unrounded is not None and sheet == self._solver.start:
            return unrounded
        return float(table(*np.array(sheet)))


def solution_of(model: SheetRules) -> Solution | None:
    if model.name in READY_MADE and (shipped := _shipped(model)):
        return shipped
    if (path := shelf.find(model.kind)) is None:
        return None
    try:
        return _shelved(model, path)
    except (ValueError, EOFError):  # it is damaged, and can be solved again
        with suppress(OSError):
            path.unlink()
    except OSError:  # it has just been dropped
        pass
    return None


@cache
def _shipped(model: SheetRules) -> Solution | None:
    return Solution(model) if (arrays.TABLES / f"{model.name}.npz").exists() else None


@lru_cache(TABLES_OPEN)
def _shelved(model: SheetRules, path: Path) -> Solution:
    """Mapped, not read: opening the largest takes no time, and all processes share its memory."""
    return Solution(model, np.asarray(np.load(path, mmap_mode="r")))


def solve(model: SheetRules, folder: Path, progress: Progress) -> float:
    """Write a model's table, and return what best play averages."""
    solver = Solver(Entries(model))
    table = solver.solve(progress)
    expected = float(table[solver.start])
    if model.name in READY_MADE and folder != shelf.folder:
        table_file.save(model.name, folder, table, expected)
    else:
        with shelf.writing(model.kind, folder) as file:
            np.save(file, table.astype(np.float32))
    return expected
