"""The rows, columns and sums of a sheet, explained with dice."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _
from django.utils.translation import override

from games.display.sheet.examples import HIGH, LOW, dice_for, example, has_spare_dice
from games.display.sheet.layout import Kind, Layout, formations, layout_of
from games.display.sheet.words import needs, words_for
from games.display.topics import Example, Guide, Topic
from games.rules.design import FACES, MATCHING, NUMBERS, Adds, Column, Fill, Needs, Row
from games.rules.scoring import row_points
from games.rules.sheet import SheetRules
from games.rules.sheet_position import ROLLS
from games.table.catalogue import listing_of

THREE_OF_EACH = 3 * sum(FACES)


@dataclass(frozen=True)
class SheetGuide(Guide):
    layout: Layout


@lru_cache(maxsize=256)
def guide(language: str, rules: SheetRules) -> SheetGuide:
    layout, teller = layout_of(rules), _Teller(language, rules)
    with override(language):
        topics = {
            line.key: teller.row(line.row) if line.row else teller.sum(line.kind)
            for line in layout.lines
            if line.kind != Kind.TOTAL
        }
        topics |= {key: teller.column(column) for column, key in layout.column_keys.items()}
    return SheetGuide(topics, listing_of(rules).rules_url, layout)


class _Teller:
    """It speaks the active language."""

    def __init__(self, language: str, rules: SheetRules) -> None:
        self.language, self.rules, self.design = language, rules, rules.design
        self.words = words_for(language, rules.design)
        titles = {row.needs: self.words.row(row) for row in rules.design.rows}
        self.names = {
            "low": titles.get(Needs.LOWEST),
            "high": titles.get(Needs.HIGHEST),
            "five": titles.get(Needs.FIVE),
        }

    def row(self, row: Row) -> Topic:
        examples: tuple[Example, ...] = (example(row),)
        if row.goes_by_roll:
            examples = tuple(_after_roll(row, roll) for roll in range(1, ROLLS + 1))
        if row.needs == Needs.LOWEST:
            text = (
                _("The sum of all five dice. Keep it low: it is taken off %(high)s.") % self.names
            )
        elif row.needs == Needs.HIGHEST:
            text = (
                _("The sum of all five dice. You score how far it is above %(low)s.") % self.names
            )
        elif row.face:
            text = needs(self.language, row)
        else:
            text = f"{needs(self.language, row)} {_what_they_pay(row)}"
        return Topic(self.words.row(row), text, examples)

    def column(self, column: Column) -> Topic:
        row = self._row_to_show(column)
        counted, others = dice_for(row)
        points = row_points(row, counted, doubled=column.doubles)
        result = _("%(points)d in %(box)s") % {"points": points, "box": self.words.row(row)}
        text = " ".join([_how_it_is_filled(column.fill), *self._column_notes(column)])
        return Topic(self.words.column(column), text, (Example(counted, others, result),))

    def _row_to_show(self, column: Column) -> Row:
        rows = self.design.all_rows
        if column.fill in (Fill.DOWN, Fill.UP):
            return rows[0 if column.fill == Fill.DOWN else -1]
        if column.fill == Fill.ANY and not column.doubles:
            return NUMBERS[4]
        with_plus = [row for row in rows if row.plus[0]]
        return min(with_plus, key=lambda row: row.needs != Needs.FOUR, default=NUMBERS[4])

    def _column_notes(self, column: Column) -> Iterator[str]:
        with_plus = [row for row in self.design.rows if any(row.plus)]
        if column.fill == Fill.FIRST and any(row.goes_by_roll for row in with_plus):
            yield _("Each box pays as it does after one roll.")
        if column.doubles and with_plus[1:]:
            text = _("From %(first)s to %(last)s, the extra points are doubled.")
            yield text % self._ends(with_plus)
        elif column.doubles and with_plus:
            yield _("In %(first)s, the extra points are doubled.") % self._ends(with_plus)
        if column.times > 1:
            yield _("The column’s total is multiplied by %(times)d.") % {"times": column.times}

    def _ends(self, rows: list[Row]) -> dict[str, str]:
        return {"first": self.words.row(rows[0]), "last": self.words.row(rows[-1])}

    def sum(self, kind: Kind) -> Topic:
        match kind:
            case Kind.NUMBERS:
                title = _("Upper") if layout_of(self.rules).is_shared else _("Numbers")
                return Topic(title, _("The sum of Ones to Sixes."))
            case Kind.BONUS:
                return self._bonus()
            case Kind.FORMATIONS:
                text = _("The sum of the boxes from %(first)s to %(last)s.")
                return Topic(_("Formations"), text % self._ends(formations(self.design)))
            case Kind.DIFFERENCE:
                return self._difference()
            case Kind.EXTRA:
                return self._jokers()
        text = _("All that the column has earned, multiplied as its heading says.")
        return Topic(_("Column total"), text)

    def _bonus(self) -> Topic:
        assert self.design.bonus
        figures = {"target": self.design.bonus.at, "bonus": self.design.bonus.points}
        text = _("Once Ones to Sixes add up to %(target)d in a column, it earns %(bonus)d more.")
        if self.design.bonus.at == THREE_OF_EACH:
            measure = _("Three dice in each of the six boxes are just enough.")
        else:
            measure = _("Three dice in each of the six boxes make 63.")
        shown = Example(tuple(FACES), (), f"× 3 = {THREE_OF_EACH}")
        return Topic(_("Bonus at %(target)d") % figures, f"{text % figures} {measure}", (shown,))

    def _difference(self) -> Topic:
        text = _(
            "%(high)s less %(low)s, once both are filled. It is never below 0, and is 0 if "
            "either holds 0."
        )
        gap = sum(HIGH) - sum(LOW)
        examples = [Example(HIGH, (), str(sum(HIGH))), Example(LOW, (), f"− {sum(LOW)} = {gap}")]
        if self.design.times_ones:
            text += " " + _("It is then multiplied by the points in the column’s Ones.")
            ones, others = dice_for(NUMBERS[0])
            examples.append(Example(ones, others, f"× {sum(ones)} = {gap * sum(ones)}"))
        return Topic(_("Difference"), text % self.names, tuple(examples))

    def _jokers(self) -> Topic:
        extra = self.design.extra_five
        text = _(
            "Five alike are a joker once %(five)s is filled. They must go in their own number’s "
            "box if it is open. If not, they go in any box below the numbers, which counts as "
            "made, or else in another number, for 0. Each joker also earns %(extra)d, unless "
            "%(five)s holds 0."
        )
        dice = (4,) * MATCHING[Needs.FIVE]
        lower = [row for row in formations(self.design) if row.needs != Needs.FIVE]
        lower.sort(key=lambda row: row_points(row, dice))  # one that only a joker makes is first
        examples = (
            Example(
                dice,
                (),
                _("%(points)d in %(box)s, and %(extra)d")
                % {
                    "points": row_points(row, dice, joker=True),
                    "box": self.words.row(row),
                    "extra": extra,
                },
            )
            for row in (NUMBERS[dice[0] - 1], *lower[:1])
        )
        return Topic(_("Jokers"), text % {**self.names, "extra": extra}, tuple(examples))


def _after_roll(row: Row, roll: int) -> Example:
    shown = example(row, roll)
    said = _("Roll %(roll)d: %(points)s") % {"roll": roll, "points": shown.result}
    return shown._replace(result=said)


def _what_they_pay(row: Row) -> str:
    plus = str(row.plus[0])
    if is_by_roll := row.goes_by_roll:
        by_roll = _("%(one)d after one roll, %(two)d after two and %(three)d after three")
        plus = by_roll % dict(zip(("one", "two", "three"), row.plus, strict=True))
    if row.adds == Adds.NONE:
        text = _("They pay %(points)s.") if is_by_roll else _("They always pay %(points)s.")
    elif row.adds == Adds.ALL and has_spare_dice(row):
        with_plus = _("They pay the sum of all five dice, plus %(points)s.")
        text = with_plus if any(row.plus) else _("They pay the sum of all five dice.")
    else:
        with_plus = _("They pay their sum, plus %(points)s.")
        text = with_plus if any(row.plus) else _("They pay their sum.")
    return text % {"points": plus}


def _how_it_is_filled(fill: Fill) -> str:
    return {
        Fill.ANY: _("Fill these boxes in whichever order you like."),
        Fill.DOWN: _(
            "Fill these from the top down. Only the highest empty box is open, and it takes "
            "whatever the dice pay there, even 0."
        ),
        Fill.UP: _(
            "Fill these from the bottom up. Only the lowest empty box is open, and it takes "
            "whatever the dice pay there, even 0."
        ),
        Fill.FIRST: _("Only dice from the turn’s first roll count here: they are marked 1st."),
        Fill.CALLED: _(
            "These boxes are open only after the first roll. Confirm one at once, or choose one "
            "and roll on: that calls it, and you must fill it in this turn, even with 0. Until "
            "you roll, you can back out by choosing another box."
        ),
    }[fill]
