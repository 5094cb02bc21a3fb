"""The games of `yams simulate GAME --bot BEST --against solo --pairs N`, up to four times as fast.

.venv/bin/python benchmarks/play_to_win.py GAME PAIRS

The first pair is also played in full, and must end the same.
"""

import secrets
import sys
from math import sqrt
from statistics import fmean, stdev

from tests.support.solo_play import play_in_full, play_pairs  # isort: skip  (before NumPy)

import numpy as np

from games.rules.tape import SEED_BYTES


def main(game: str, count: int) -> None:
    seeds = [secrets.token_bytes(SEED_BYTES) for _ in range(count)]
    pairs = play_pairs(game, seeds)
    leads = np.array([(first[0] - first[1], second[1] - second[0]) for first, second in pairs])
    shares = (50 + 50 * np.sign(leads).mean(axis=1)).tolist()
    print(
        f"{game}: wins {fmean(shares):.3f}%, standard error {stdev(shares) / sqrt(count):.3f}%, "
        f"{count} pairs; {sum(s > 50 for s in shares)} won, {sum(s < 50 for s in shares)} lost; "
        f"mean lead {leads.mean():.2f} points"
    )
    if pairs[0] != play_in_full(game, seeds[0]):
        sys.exit(f"The full games on seed {seeds[0].hex()} end differently.")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
