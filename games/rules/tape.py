"""Dice as a function of the seed and of where they fall, so that no retry can change them."""

import hashlib
import hmac
from collections.abc import Iterable
from dataclasses import dataclass, field

SEED_BYTES = 32
SLOTS = (0, 1, 2, 3, 4)
UNROLLED = (0, 0, 0, 0, 0)

Dice = tuple[int, ...]
Slots = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Throw:
    """Where on the tape some dice fell, and what they showed."""

    seat: int
    round: int
    roll: int
    slots: Slots
    faces: Dice

    def onto(self, dice: Dice) -> Dice:
        """The five dice once this throw has landed among them."""
        landed = dict(zip(self.slots, self.faces, strict=True))
        return tuple(landed.get(slot, face) for slot, face in enumerate(dice))


@dataclass(frozen=True, slots=True)
class Tape:
    seed: bytes = field(repr=False)

    @property
    def commitment(self) -> str:
        """The hash that players see while the seed is secret."""
        return hashlib.sha256(self.seed).hexdigest()

    def face(self, seat: int, round_: int, roll: int, slot: int) -> int:
        # `hmac.digest` would let go of the interpreter's lock for each die, and wait to regain it.
        digest = hmac.new(self.seed, f"{seat}:{round_}:{roll}:{slot}".encode(), "sha256").digest()
        return int.from_bytes(digest) % 6 + 1

    def throw(self, seat: int, round_: int, roll: int, slots: Iterable[int]) -> Throw:
        slots = tuple(slots)
        faces = tuple(self.face(seat, round_, roll, slot) for slot in slots)
        return Throw(seat, round_, roll, slots, faces)
