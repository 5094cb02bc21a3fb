"""The released bots keep their moves: people know them, and a daily's stored game is theirs."""

import json
import zlib

import pytest

from tests.bots.support import bot_game

CHECKSUMS = {
    ("yams", "easy"): 0xF4130BBC,
    ("yams", "medium"): 0xB6B1C6EF,
    ("yams", "normal"): 0xF4E7AB2E,
    ("yams", "strong"): 0x126BCE14,
    ("quick", "easy"): 0x442C1D30,
    ("quick", "medium"): 0x0D52CD34,
    ("quick", "normal"): 0x47B7C0DD,
    ("quick", "perfect"): 0x7334F873,
    ("lemon", "easy"): 0x6AE753B6,
    ("lemon", "medium"): 0xC93B6B10,
    ("lemon", "normal"): 0x8B8336D6,
    ("lemon", "perfect"): 0x47FBE6FB,
    ("bones", "easy"): 0x385044B4,
    ("bones", "medium"): 0x2024AB6B,
    ("bones", "normal"): 0xB20E0D0F,
    ("bones", "perfect"): 0x37101DE1,
}


@pytest.mark.parametrize(("game", "level"), CHECKSUMS)
def test_a_bot_plays_three_games_against_itself_as_it_always_has(game, level):
    moves = [bot_game(game, (level, level), number)[0].moves for number in range(3)]
    assert zlib.crc32(json.dumps(moves).encode()) == CHECKSUMS[game, level]
