"""How a finished round is told."""

from typing import NamedTuple

from django.utils.translation import gettext_noop

from games.display.view import View
from games.rules.bones import Event, PastRound
from games.rules.tape import SLOTS, Dice

# A title, and a line that explains it.
WORDING = {
    Event.BANK: (gettext_noop("Banked %(points)d"), gettext_noop("That made %(total)d.")),
    Event.BUST: (gettext_noop("Bust!"), gettext_noop("%(points)d lost.")),
    Event.TRAP: (gettext_noop("555!"), gettext_noop("Banked %(points)d onto 555: back to 0.")),
    Event.KICK: (gettext_noop("Kick!"), gettext_noop("Level at %(total)d: %(other)s drops to 0.")),
    Event.TANK: (gettext_noop("On the tank!"), gettext_noop("From 930, a round of 70 wins.")),
    Event.FALL: (gettext_noop("Fell off the tank!"), gettext_noop("A third bust: back to 0.")),
    Event.WIN: (gettext_noop("Won!"), gettext_noop("Banked %(points)d from the tank.")),
}


class Report(NamedTuple):
    seat: int
    name: str
    event: Event
    title: str
    text: str
    bust: Dice  # the throw in which nothing scored, if that ended the round
    points: int
    total: int


def report(view: View, past: PastRound) -> Report:
    event = past.events[-1]
    bust = past.last_throw if Event.BUST in past.events else ()
    title, text = WORDING[event]
    if event == Event.BUST and not past.points:
        text = gettext_noop("Nothing scored.")
    elif event == Event.BUST and len(bust) == len(SLOTS):
        text = gettext_noop("All five scored, then %(points)d lost.")
    elif event == Event.KICK and 1 - past.seat == view.own_seat:
        text = gettext_noop("Level at %(total)d: you drop to 0.")
    name, other = view.names[past.seat], view.names[1 - past.seat]
    title, text = (
        view.say(message, points=past.points, total=past.total, other=other)
        for message in (title, text)
    )
    return Report(past.seat, name, event, title, text, bust, past.points, past.total)
