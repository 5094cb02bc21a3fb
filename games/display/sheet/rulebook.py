"""The rules of any sheet, as `templates/rules/_sheet.html` tells them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from games.display.sheet.examples import dice_for, near_miss
from games.display.sheet.layout import Kind, formations
from games.display.sheet.topics import guide
from games.display.topics import Topic
from games.rules.design import NUMBERS, Column, Design
from games.rules.scoring import subtotals
from games.rules.sheets import house


@dataclass
class Rulebook:
    """`language` is the active one."""

    language: str
    design: Design

    def __post_init__(self) -> None:
        self._rules = house(self.design)
        self._guide = guide(self.language, self._rules)

    @property
    def boxes(self) -> Iterator[Topic]:
        topics = self._guide.topics
        each = _("Six boxes, one for each number. Add the dice that show it.")
        yield Topic(_("Ones to Sixes"), each, topics[NUMBERS[4].id].examples)
        for row in self.design.rows:
            topic, miss = topics[row.id], near_miss(row)
            yield topic._replace(examples=(*topic.examples, miss)) if miss else topic

    @property
    def columns(self) -> list[Topic]:
        layout = self._guide.layout
        keys = layout.column_keys.values() if layout.has_headings else ()
        return [self._guide.topics[key] for key in keys]

    @property
    def jokers(self) -> list[Topic]:
        return self._sums(Kind.EXTRA)

    @property
    def sums(self) -> list[Topic]:
        return self._sums(Kind.BONUS, Kind.DIFFERENCE)

    def _sums(self, *kinds: Kind) -> list[Topic]:
        lines = self._guide.layout.sums
        return [self._guide.topics[lines[kind].key] for kind in kinds if kind in lines]

    @cached_property
    def reckoning(self) -> list[tuple[str, str]]:
        """How a column adds up if each box holds its first example. The last line is its total."""
        design = self.design
        column = max(design.columns, key=lambda each: each.times)
        scores = tuple(
            self._rules.pays(box.name, sum(dice_for(box.row), ()))
            for box in self._rules.columns[column]
        )
        sums = subtotals(design, column, scores)
        lines = (
            (_("Ones to Sixes"), f"{sums.numbers}", True),
            (_("Bonus"), f"+ {sums.bonus}", design.bonus),
            (_("The other boxes"), f"+ {sums.formations}", formations(design)),
            (_("Difference"), f"+ {sums.difference}", design.has_difference),
            (self._title_of(column), f"× {column.times}", column.times > 1),
            (_("Total"), f"{sums.total}", True),
        )
        return [(title, figure) for title, figure, is_there in lines if is_there]

    def _title_of(self, column: Column) -> str:
        return self._guide.topics[self._guide.layout.column_keys[column]].title
