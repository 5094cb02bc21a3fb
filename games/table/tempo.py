"""When each seat moved and how its time stands: what a table knows beside its position."""

from datetime import datetime

import msgspec

AWAY_AFTER = 2  # turns missed in a row


class Pace(msgspec.Struct, frozen=True, omit_defaults=True):
    """One seat's part of the tempo."""

    moved: int = 0  # the version that its latest move led to
    since: datetime | None = None  # the start of a person's time, or a bot's last step
    missed: int = 0  # turns in a row that the stand-in has finished
    covered: bool = False  # the stand-in is finishing this turn
    marked: tuple[str, ...] = ()  # boxes that the stand-in filled
    halted: int = 0  # what `moved` was when its player last had nothing to do

    @property
    def is_away(self) -> bool:
        return self.missed >= AWAY_AFTER


UNTIMED = Pace()


class Tempo(msgspec.Struct, frozen=True, omit_defaults=True):
    seats: dict[int, Pace] = {}
    paused: bool = False  # by the owner
    local: int | None = None  # the seat whose device the others gather round

    def of(self, seat: int) -> Pace:
        return self.seats.get(seat, UNTIMED)

    def with_seat(self, seat: int, **changes: object) -> "Tempo":
        pace = msgspec.structs.replace(self.of(seat), **changes)
        if pace == self.of(seat):
            return self
        return Tempo({**self.seats, seat: pace}, self.paused, self.local)


def write_tempo(tempo: Tempo) -> str:
    return msgspec.json.encode(tempo).decode()


def read_tempo(text: str) -> Tempo:
    return msgspec.json.decode(text or "{}", type=Tempo)
