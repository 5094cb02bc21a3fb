"""The pad of Bones: a line for each round, with what it banked and the total that it made."""

from django.utils.translation import gettext_noop

from games.display.bones.reports import WORDING
from games.display.fragments import say
from games.display.pad.base import Cell, Pad, Row
from games.rules import bones
from games.rules.bones import Event
from games.rules.real_bones import POINTS, RealBonesPosition, Written

TOO_LITTLE = gettext_noop("Needs 70")


class BonesPad(Pad):
    classes = "rounds columned columns-2"
    most_points = POINTS[-1]

    @property
    def column_titles(self) -> list[str]:
        titles = gettext_noop("Banked"), gettext_noop("Total")
        return [say(self.language, title) for title in titles]

    @property
    def rows(self) -> list[Row]:
        position: RealBonesPosition = self.table.position
        written, notes = position.counted(), self._notes
        places = len(written) + (not self.table.over)
        rows = []
        for number in range(1, max((places + 1) // 2, 1) + 1):
            row = Row(str(number), 0, [])
            for seat, name in enumerate(self.table.names):
                place = position.place_of(seat, number)
                own = written[place] if place < len(written) else None
                box = Cell(
                    seat,
                    starts_seat=True,
                    text=str(own.points) if own else "",
                    box=f"R{number}",
                    label=f"{name} · {number}",
                    enabled=place < places and not position.out[seat],
                    latest=place == len(written) - 1,
                    stays=place != len(written) - 1,
                )
                total, note = (str(own.totals[seat]), notes[_outcome(own)]) if own else ("", "")
                row.cells.extend([box, Cell(seat, False, total, note=note)])
            rows.append(row)
        return rows

    @property
    def arithmetic(self) -> dict[str, object]:
        return {
            "tank": bones.TANK,
            "tankRounds": bones.TANK_ROUNDS,
            "trap": bones.TRAP,
            "opening": bones.OPENING,
            "notes": self._notes,
        }

    @property
    def _notes(self) -> dict[str, str]:
        events = WORDING.keys() - {Event.BANK}
        notes = {event.value: say(self.language, WORDING[event][0]) for event in sorted(events)}
        return {**notes, Event.BANK.value: "", "short": say(self.language, TOO_LITTLE)}


def _outcome(written: Written) -> str:
    return "short" if written.points and written.event == Event.BUST else written.event.value
