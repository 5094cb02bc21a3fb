"""Any sheet: general bots that need no table, and exact best play once the sheet is solved."""

import json
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path

from games.bots import arrays, can_be_solved, playbook
from games.bots.house import solved
from games.bots.house.general import General
from games.bots.house.solved import Solution
from games.bots.house.twins import Knowledge, borrowed, model_of
from games.bots.playbook import Progress
from games.bots.sheet.outlook import TURNS_CACHED, Outlook, View
from games.bots.sheet.playbook import SheetPlaybook
from games.rules import GAMES
from games.rules.design import Design
from games.rules.scoring import Scores
from games.rules.sheet import SheetRules
from games.rules.sheets import house

SHEETS_CACHED = 32


@lru_cache(TURNS_CACHED)
def _seen(view: View, scores: Scores) -> Outlook:
    """One cache for all sheets, so that its size does not grow with their number."""
    return view(scores)


@cache
def _averages() -> dict[str, dict[str, int]]:
    found: dict[str, dict[str, int]] = json.loads((arrays.TABLES / "averages.json").read_bytes())
    return found


class HousePlaybook(SheetPlaybook):
    def __init__(self, design: Design, solution: Solution | None) -> None:
        rules, self.model = house(design), model_of(design)
        self._general = general = General(rules)
        views: dict[str, View] = {
            "easy": general.easy,
            "medium": general.medium,
            "normal": general.normal,
            "strong": general.strong,
        }
        self._known = Knowledge(self._corrected, self._estimated, exact=False)
        self.averages = _averages().get(rules.kind, {})
        if self.model.name in GAMES:  # it is Yams or Quick Yams under other names
            own = playbook(self.model)
            assert isinstance(own, SheetPlaybook)
            known = Knowledge(own.best_view, own.to_come, own.exact)
            self._known = borrowed(rules, self.model, known)
            views["strong"] = self._known.view
        elif solution:
            known = Knowledge(solution.view, solution.to_come, exact=True)
            self._known = borrowed(rules, self.model, known)
        if can_be_solved(design):
            views["perfect"] = self._known.view if solution else general.strong
        self.exact = self._known.exact
        self.awaits_solving = can_be_solved(design) and not solution
        cached: dict[str, View] = {level: partial(_seen, view) for level, view in views.items()}
        super().__init__(rules, cached, self._known.to_come, coach=partial(_seen, self._known.view))

    @cached_property
    def _corrections(self) -> list[float]:
        return self._general.corrections(self.bots["strong"])

    def _corrected(self, scores: Scores) -> Outlook:
        worth = self._general.estimate.worth(scores) + self._corrections[scores.count(None) - 1]
        return self._general.entries.search(scores, worth)

    def _estimated(self, scores: Scores) -> float:
        return self._general.estimate.to_come(scores) + self._corrections[scores.count(None)]

    def solve(self, folder: Path, progress: Progress) -> str:
        if can_be_solved(self.rules.design):
            return f"Best play averages {solved.solve(self.model, folder, progress):.4f}."
        return (
            "Only a sheet of one free column and no lowest sum is solved exactly. The bots of this "
            f"one need no table, and Strong averages about {self.expected():.0f}."
        )


_playbook = lru_cache(SHEETS_CACHED)(HousePlaybook)


@lru_cache(8 * SHEETS_CACHED)
def _model_to_solve(design: Design) -> SheetRules | None:
    return model_of(design) if can_be_solved(design) else None


def playbook_for(design: Design, unsolved: bool = False) -> HousePlaybook:
    model = None if unsolved else _model_to_solve(design)
    return _playbook(design, model and solved.solution_of(model))
