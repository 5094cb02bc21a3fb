"""What the editor says of each line of a draft, and which choices it offers there."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.display.sheet import examples, words
from games.rules.design import EXTREMES, MATCHING, Adds, Design, Fill, Needs, Row
from games.rules.design_json import OWN_NEEDS, TIMES
from games.rules.scoring import row_points
from games.rules.tape import Dice
from games.sheets import edits
from games.sheets.draft import Draft, Line, in_use
from games.sheets.reading import Reading, read_draft

Choices = list[tuple[str, str]]


def sample_dice(row: Row) -> Dice:
    counted, others = examples.dice_for(row)
    return counted + others


class Field(NamedTuple):
    name: str
    value: str
    fault: str


@dataclass(kw_only=True)
class Shown:
    line: Line
    faults: dict[str, str]  # of the whole draft
    title: str = ""
    sentence: str = ""
    default_name: str = ""
    among: Sequence[Line] = ()  # the rows, or the columns, that are in use

    @property
    def is_first(self) -> bool:
        return self.line in self.among[:1]

    @property
    def is_last(self) -> bool:
        return self.line in self.among[-1:]

    @cached_property
    def fields(self) -> dict[str, Field]:
        named = {name: (self.line.field(name), text) for name, text in self.line.texts.items()}
        return {key: Field(*each, self.faults.get(each[0], "")) for key, each in named.items()}

    @property
    def has_folded_fault(self) -> bool:
        return any(each.fault for key, each in self.fields.items() if key not in ("plus", "points"))


@dataclass(kw_only=True)
class ShownRow(Shown):
    row: Row

    @property
    def is_extreme(self) -> bool:
        return self.row.needs in EXTREMES

    @property
    def dice(self) -> Dice:
        return sample_dice(self.row)

    @property
    def points(self) -> int:
        return row_points(self.row, self.dice)

    @property
    def can_match(self) -> bool:
        """Where all five dice match, that would be the same choice twice."""
        return MATCHING.get(self.row.needs, 5) < 5 or self.row.adds == Adds.MATCHING


class Addition(NamedTuple):
    key: str
    title: str
    sentence: str = ""
    dice: Dice = ()


def draft_of(design: Design) -> Draft:
    """A sheet that starts from Yams still calls five alike a Yams."""
    draft, language = Draft.of(design), get_language()
    own, plain = words.words_for(language, design), _plain_words(language, design)
    for line, row in zip(draft.rows, design.rows, strict=True):
        if row.needs == Needs.FIVE and own.row(row) != plain.row(row):
            line.name = own.row(row)
    return draft


class Outline:
    def __init__(self, draft: Draft, reading: Reading) -> None:
        self.draft, (self.design, self.faults) = draft, reading
        self.language = get_language()
        # A line that is removed keeps the title that it had.
        self._whole = (read_draft(draft.with_all_lines()) if draft.has_removed else reading).design
        self.heading = Shown(line=draft.heading, faults=self.faults)

    @property
    def rows(self) -> list[ShownRow]:
        shown = []
        for line in self.draft.rows:
            design = self._whole if line.removed else self.design
            row = next(each for each in design.rows if each.id == line.id)
            unnamed = _plain_words(self.language, design.without_names)
            shown.append(
                ShownRow(
                    line=line,
                    faults=self.faults,
                    among=in_use(self.draft.rows),
                    row=row,
                    title=_plain_words(self.language, design).row(row),
                    sentence=_row_sentence(self.language, row),
                    default_name=unnamed.row(replace(row, name="")),
                )
            )
        return shown

    @property
    def columns(self) -> list[Shown]:
        shown = []
        for line in self.draft.columns:
            design = self._whole if line.removed else self.design
            column = next(each for each in design.columns if each.id == line.id)
            shown.append(
                Shown(
                    line=line,
                    faults=self.faults,
                    among=in_use(self.draft.columns),
                    title=_plain_words(self.language, design).column(column),
                    sentence=words.filling(self.language, column),
                    default_name=str(words.FILL_TITLES[column.fill]),
                )
            )
        return shown

    @property
    def bonus(self) -> Shown:
        bonus = self.design.bonus
        said = _("When these six add up to %(at)d or more") % {"at": bonus.at} if bonus else ""
        return Shown(line=self.draft.bonus, faults=self.faults, title=_("Bonus"), sentence=said)

    @property
    def jokers(self) -> Shown:
        said = _("For each extra five alike")
        return Shown(line=self.draft.jokers, faults=self.faults, title=_("Jokers"), sentence=said)

    @property
    def new_rows(self) -> list[Addition]:
        room, offered = edits.room_for_rows(self.draft), []
        for key, (row, *partner) in edits.NEW_ROWS.items():
            if not partner:
                title = str(words.TITLES[row.needs]) % {"limit": row.limit}
                offered += [Addition(key, title, dice=sample_dice(row))] if room else []
            elif room > len(partner) and not self.design.has_difference:
                offered.append(Addition(key, _("Highest less lowest"), _("Two rows")))
        return offered

    @property
    def new_columns(self) -> list[Addition]:
        return [
            Addition(fill, str(words.FILL_TITLES[fill]), str(words.FILLINGS[fill]))
            for fill in (Fill if edits.room_for_columns(self.draft) else ())
        ]

    @property
    def needs_choices(self) -> Choices:
        return [
            (needs, _("A small sum") if needs == Needs.AT_MOST else str(words.TITLES[needs]))
            for needs in OWN_NEEDS
            if needs not in EXTREMES
        ]

    @property
    def fill_choices(self) -> Choices:
        return [(fill, str(words.FILLINGS[fill])) for fill in Fill]

    @property
    def times_choices(self) -> Choices:
        titles = _("Once"), _("Twice"), _("Three times")
        return list(zip(map(str, TIMES), titles, strict=True))


def _plain_words(language: str, design: Design) -> words.Words:
    """Without the titles that only Yams has, which the first change would take away."""
    return words.words_for(language, replace(design, name="-"))


def _row_sentence(language: str, row: Row) -> str:
    if row.needs in EXTREMES:
        return _("Only highest less lowest is scored")
    return words.pays(language, row)
