"""When each seat moved and how its time stands: what the table knows beside the position."""

from datetime import datetime
from enum import StrEnum

import msgspec


class Pause(StrEnum):
    NONE = ""
    BY_HOST = "host"
    ALL_AWAY = "away"


class Pace(msgspec.Struct, frozen=True, omit_defaults=True):
    """One seat's part of the tempo."""

    moved: int = 0  # the version that its latest move led to
    since: datetime | None = None  # when its time began to run, while it may move
    missed: int = 0  # turns in a row that the stand-in has taken
    covered: bool = False  # the stand-in is finishing this turn
    marked: tuple[str, ...] = ()  # boxes that the stand-in filled


class Tempo(msgspec.Struct, frozen=True, omit_defaults=True):
    seats: dict[int, Pace] = {}
    pause: Pause = Pause.NONE

    def of(self, seat: int) -> Pace:
        return self.seats.get(seat, UNTIMED)

    def with_seat(self, seat: int, **changes: object) -> "Tempo":
        pace = msgspec.structs.replace(self.of(seat), **changes)
        return Tempo({**self.seats, seat: pace}, self.pause)


UNTIMED = Pace()


def write_tempo(tempo: Tempo) -> str:
    return msgspec.json.encode(tempo).decode()


def read_tempo(text: str) -> Tempo:
    return msgspec.json.decode(text or "{}", type=Tempo)
