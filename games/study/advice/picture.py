"""The dice of a question as a picture, for the preview of its link. Kept dice have a gold rim."""

from functools import cache
from io import BytesIO

import numpy as np
import png

from games.bots.arrays import Floats
from games.rules.tape import Dice, Slots

WIDTH, HEIGHT = 600, 315
TILE = 112
# The light theme's.
FELT, GOLD, IVORY, PIP = np.array([(27, 90, 70), (245, 196, 81), (255, 254, 250), (31, 40, 37)])
HALF_SIDE, CORNER, RIM, PIP_RADIUS, PIP_STEP, LIFT = 46, 18, 7, 9, 24, 14
# By the faces that have them.
PIPS = {
    (1, 3, 5): [(0, 0)],
    (2, 3, 4, 5, 6): [(1, -1), (-1, 1)],
    (4, 5, 6): [(-1, -1), (1, 1)],
    (6,): [(-1, 0), (1, 0)],
}


@cache
def _tile(face: int, is_kept: bool) -> Floats:
    y, x = np.indices((TILE, TILE)) - (TILE - 1) / 2
    straight = HALF_SIDE - CORNER
    # Each shape is how far outside it a pixel lies, which gives smooth edges.
    die = np.hypot((abs(x) - straight).clip(0), (abs(y) - straight).clip(0)) - CORNER
    spots = (spot for faces, spots in PIPS.items() if face in faces for spot in spots)
    pips = [(np.hypot(x - a * PIP_STEP, y - b * PIP_STEP) - PIP_RADIUS, PIP) for a, b in spots]
    tile: Floats = np.ones((TILE, TILE, 1)) * FELT
    for outside, colour in (*[(die - RIM, GOLD)] * is_kept, (die, IVORY), *pips):
        tile += (0.5 - outside).clip(0, 1)[..., None] * (colour - tile)
    return tile


def picture(dice: Dice, kept: Slots) -> bytes:
    canvas = np.full((HEIGHT, WIDTH, 3), FELT, np.uint8)
    for slot, face in enumerate(dice):
        left = (WIDTH - TILE * len(dice)) // 2 + TILE * slot
        top = (HEIGHT - TILE) // 2 - LIFT * (slot in kept)
        canvas[top : top + TILE, left : left + TILE] = _tile(face, slot in kept)
    file = BytesIO()
    png.Writer(WIDTH, HEIGHT, greyscale=False).write_packed(file, map(bytes, canvas))
    return file.getvalue()
