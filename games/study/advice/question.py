"""Reading the board's address, with a message for each field that cannot be."""

import re

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.rules.tape import SLOTS, Dice, Slots
from plumbing.text import code, plain

NUMBER = re.compile("[0-9]{1,5}")
LONGEST_NAME = 40
# Read by the view, or carried over from another game.
COMMON = ("game", "sheet", "dice", "roll")


class Question:
    def __init__(self, query: QueryDict) -> None:
        self._query, self._read = query, set(COMMON)
        self.problems: dict[str, str] = {}

    def __contains__(self, field: str) -> bool:
        return field in self._query

    def refuse(self, field: str, label: str, fault: str) -> None:
        place = f"{label} ({field})" if label.lower() != field else label
        self.problems.setdefault(
            field, _("%(place)s: %(fault)s") % {"place": place, "fault": fault}
        )

    def text(self, field: str, label: str) -> str:
        self._read.add(field)
        first, *others = dict.fromkeys(filter(None, map(plain, self._query.getlist(field)))) or [""]
        if others:
            self.refuse(field, label, _("It is given twice."))
        return first

    def number(self, field: str, label: str) -> int | None:
        if NUMBER.fullmatch(text := self.text(field, label)):
            return int(text)
        if text:
            self.refuse(field, label, _("Give a whole number, from 0 to 99999."))
        return None

    def dice(self) -> Dice:
        label = _("Dice")
        faces = code(self.text("dice", label))
        if not re.fullmatch("[1-6]*", faces):
            self.refuse("dice", label, _("A die shows 1 to 6."))
        elif len(faces) > len(SLOTS):
            self.refuse("dice", label, _("There are only five dice."))
        return tuple(int(face) for face in faces if face in "123456")[: len(SLOTS)]

    def slots(self, field: str, label: str, dice: Dice) -> Slots:
        """Some of the dice by their places, as one value or as a checkbox for each."""
        self._read.add(field)
        places = set(code("".join(self._query.getlist(field))))
        found = tuple(slot for slot in range(len(dice)) if str(slot) in places)
        if len(found) < len(places):
            self.refuse(field, label, _("There is no die in that place. The first is 0."))
        return found

    def refuse_the_rest(self) -> None:
        """A box of another sheet must not go unnoticed, but what a messenger adds may."""
        for field in self._query:
            text = plain(str(self._query[field]))
            if field not in self._read and text and (":" in field or NUMBER.fullmatch(text)):
                name = field[:LONGEST_NAME]
                self.refuse(name.lower(), name, _("This game has no such field."))
