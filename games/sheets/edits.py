"""The editor's buttons. Each sends what to do, and to which line."""

from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from games.rules.design import EXTREMES, Adds, Column, Fill, Needs, Row
from games.rules.design_json import COLUMN_COUNTS, ROW_COUNTS
from games.sheets.draft import ColumnLine, Draft, Line, Listed, NamedLine, RowLine, in_use


def _pays(row_id: str, needs: Needs, points: int, limit: int = 0) -> tuple[Row, ...]:
    return (Row(row_id, needs, plus=(points, points, points), limit=limit),)


# The rows that can be added, by their first id, each paying what it does on most sheets.
NEW_ROWS = {
    rows[0].id: rows
    for rows in (
        (Row("P1", Needs.PAIR, Adds.MATCHING),),
        (Row("P2", Needs.TWO_PAIRS, Adds.MATCHING),),
        (Row("K3", Needs.THREE, Adds.MATCHING),),
        (Row("K4", Needs.FOUR, Adds.MATCHING),),
        _pays("K5", Needs.FIVE, 50),
        _pays("FH", Needs.FULL_HOUSE, 25),
        _pays("R4", Needs.RUN_4, 30),
        _pays("R5", Needs.RUN_5, 40),
        _pays("SL", Needs.ONE_TO_FIVE, 15),
        _pays("SH", Needs.TWO_TO_SIX, 20),
        (Row("CH", Needs.ANY, Adds.ALL),),
        _pays("AM", Needs.AT_MOST, 20, limit=int(RowLine.limit)),
        (Row("HV", Needs.HIGHEST), Row("LV", Needs.LOWEST)),
    )
}
NEW_COLUMNS = {fill.value: Column(fill.value, fill) for fill in Fill}


def room_for_rows(draft: Draft) -> int:
    return ROW_COUNTS[-1] - len(in_use(draft.rows))


def room_for_columns(draft: Draft) -> int:
    return COLUMN_COUNTS[-1] - len(in_use(draft.columns))


def press(draft: Draft, button: str) -> str:
    """Changes the draft, unless the button is stale. Returns the key of the line to look at."""
    deed, _, what = button.partition(" ")
    line = next((line for line in draft.lines if line.key == what), None)
    if deed == "add-row" and what in NEW_ROWS:
        return _add_rows(draft, NEW_ROWS[what])
    if deed == "add-column" and what in NEW_COLUMNS:
        return _add_column(draft, NEW_COLUMNS[what])
    if line and deed in ("remove", "restore") and in_use(draft.columns) != [line]:
        for each in _with_partner(draft, line):
            each.removed = "yes" if deed == "remove" else ""
    elif isinstance(line, RowLine) and deed in ("up", "down"):
        _move(draft.rows, line, deed == "down")
    elif isinstance(line, ColumnLine) and deed in ("up", "down"):
        _move(draft.columns, line, deed == "down")
    return line.key if line else ""


def _with_partner(draft: Draft, line: Line) -> list[Line]:
    """The rows for the lowest and the highest sum come and go together."""
    extremes: list[Line] = [row for row in draft.rows if row.needs in EXTREMES]
    return extremes if line in extremes else [line]


def _move(lines: list[Listed], line: Listed, down: bool) -> None:
    place = lines.index(line)
    beyond = in_use(lines[place + 1 :] if down else lines[:place][::-1])
    if beyond:
        other = lines.index(beyond[0])
        lines[place], lines[other] = lines[other], lines[place]


def _add_rows(draft: Draft, rows: tuple[Row, ...]) -> str:
    has_extremes = any(row.needs in EXTREMES for row in in_use(draft.rows))
    if len(rows) > room_for_rows(draft) or (has_extremes and rows[0].needs in EXTREMES):
        return ""
    draft.rows = in_use(draft.rows)
    for row in rows:
        draft.rows.append(RowLine.of(replace(row, id=_free_id(row.id, draft.rows))))
    return draft.rows[-len(rows)].key


def _add_column(draft: Draft, column: Column) -> str:
    if not room_for_columns(draft):
        return ""
    draft.columns = in_use(draft.columns)
    draft.columns.append(ColumnLine.of(replace(column, id=_free_id(column.id, draft.columns))))
    return draft.columns[-1].key


def _free_id(wanted: str, lines: Iterable[NamedLine]) -> str:
    taken = {line.id for line in lines}
    numbered = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
    return next(each for each in numbered if each not in taken)
