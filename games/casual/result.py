"""How a daily went, and the short text that says so without giving away a die."""

from dataclasses import dataclass

from django.utils.translation import ngettext

from games.models import Daily
from games.table import Table

POINTS_FOR_A_LEMON = 50


@dataclass(frozen=True, slots=True)
class DailyResult:
    daily: Daily
    table: Table
    address: str  # where a friend plays the daily

    @property
    def total(self) -> int:
        return self.table.rules.totals(self.table.position)[0]

    @property
    def text(self) -> str:
        # The total alone: even which boxes were filled would tell a friend what is coming.
        score = ngettext(
            "Lemon Dice, %(day)s: %(total)d point",
            "Lemon Dice, %(day)s: %(total)d points",
            self.total,
        ) % {"day": self.daily.day.isoformat(), "total": self.total}
        lemons = "🍋" * max(1, self.total // POINTS_FOR_A_LEMON)
        return f"{score}\n{lemons}\n{self.address}"
