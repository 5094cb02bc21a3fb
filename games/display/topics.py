"""What a tap on the name of a row, a column or a rule shows."""

from dataclasses import dataclass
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


@dataclass(frozen=True)
class Guide:
    """What a table's page needs to know of its game. A game may add to it."""

    topics: dict[str, Topic]
    url: str  # of its rules
