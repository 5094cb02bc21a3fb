"""What a tap on the name of a row, a column or a rule shows."""

from typing import NamedTuple

from games.rules.tape import Dice


class Example(NamedTuple):
    counted: Dice
    others: Dice  # drawn faded
    result: str


class Topic(NamedTuple):
    title: str
    text: str
    examples: tuple[Example, ...] = ()
