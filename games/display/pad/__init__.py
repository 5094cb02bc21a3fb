"""The score pad: one grid for all seats, for a sheet or for Bones."""

from games.display.pad.base import Pad
from games.display.pad.bones import BonesPad
from games.display.pad.sheet import SheetPad
from games.table import Table

PADS: dict[str, type[Pad]] = {"sheet": SheetPad, "bones": BonesPad}


def pad_for(table: Table, language: str) -> Pad:
    return PADS[table.rules.family](table, language)
