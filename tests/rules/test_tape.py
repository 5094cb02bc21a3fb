import pytest

from games.rules.tape import SEED_BYTES, SLOTS, Tape, Throw
from tests.rules.support import cases


@pytest.mark.parametrize("case", cases("tape.jsonl"))
def test_the_tape_deals_the_worked_examples(case):
    seed = bytes.fromhex(case["seed"])
    place = case["seat"], case["round"], case["roll"]
    assert len(seed) == SEED_BYTES
    assert Tape(seed).throw(*place, SLOTS) == Throw(*place, SLOTS, tuple(case["dice"]))


def test_a_die_does_not_depend_on_which_others_are_thrown():
    assert Tape(bytes(32)).throw(0, 1, 2, iter([2, 3])) == Throw(0, 1, 2, (2, 3), (4, 2))


def test_the_commitment_is_the_sha256_of_the_seeds_bytes():
    assert Tape(bytes(32)).commitment == (
        "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"
    )


def test_a_throw_lands_in_its_own_slots():
    assert Throw(0, 1, 2, (1, 4), (6, 5)).onto((1, 1, 1, 1, 1)) == (1, 6, 1, 1, 5)


def test_a_throw_with_a_face_missing_cannot_land():
    with pytest.raises(ValueError, match="shorter"):
        Throw(0, 1, 2, (1, 4), (6,)).onto((1, 1, 1, 1, 1))
