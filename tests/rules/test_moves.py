import pytest

from games import rules
from games.rules import GAMES, play, start
from games.rules.errors import IllegalMove, MalformedMove
from games.rules.moves import Bank, Choose, Keep, Pass, Resign, Roll, write_move

NO_MOVE = "This game has no such move."
NO_SLOTS = "Say which dice to keep, as a list of slots."
NO_DIE = "There is no such die: the slots are 0 to 4."
NO_RESIGNER = "Say which seat resigns, by its number."


@pytest.mark.parametrize(
    ("game", "fields", "move"),
    [
        ("yams", {"move": "roll"}, Roll()),
        ("yams", {"move": "keep", "slots": []}, Keep(())),
        ("yams", {"move": "keep", "slots": [0, 4]}, Keep((0, 4))),
        ("yams", {"move": "choose", "box": "first:K4"}, Choose("first:K4")),
        ("lemon", {"move": "pass"}, Pass()),
        ("lemon", {"move": "pass", "to": 0}, Pass(0)),
        ("lemon", {"move": "resign", "seat": 1}, Resign(1)),
        ("bones", {"move": "roll"}, Roll()),
        ("bones", {"move": "keep", "slots": [2]}, Keep((2,))),
        ("bones", {"move": "keep", "slots": [2], "singles": True}, Keep((2,), singles=True)),
        ("bones", {"move": "bank"}, Bank()),
        ("bones", {"move": "resign", "seat": 0}, Resign(0)),
    ],
)
def test_a_move_is_read_and_written_alike(game, fields, move):
    assert GAMES[game].read_move(fields) == move
    assert write_move(move) == fields


def test_slots_are_read_in_any_order_and_unknown_keys_are_ignored():
    fields = {"move": "keep", "slots": [3, 0], "by": None, "singles": "only Bones knows this"}
    assert GAMES["yams"].read_move(fields) == Keep((0, 3))


@pytest.mark.parametrize(
    ("game", "fields", "reason"),
    [
        ("yams", "roll", NO_MOVE),
        ("yams", {}, NO_MOVE),
        ("yams", {"move": ["roll"]}, NO_MOVE),
        ("yams", {"move": "bank"}, NO_MOVE),
        ("bones", {"move": "pass"}, NO_MOVE),
        ("bones", {"move": "choose", "box": "pair"}, NO_MOVE),
        ("yams", {"move": "keep"}, NO_SLOTS),
        ("yams", {"move": "keep", "slots": "01"}, NO_SLOTS),
        ("yams", {"move": "keep", "slots": [5]}, NO_DIE),
        ("yams", {"move": "keep", "slots": [0, -1]}, NO_DIE),
        ("yams", {"move": "keep", "slots": [True]}, NO_DIE),
        ("yams", {"move": "keep", "slots": [1.0]}, NO_DIE),
        ("yams", {"move": "keep", "slots": [[1]]}, NO_DIE),
        ("bones", {"move": "keep", "slots": [1, 1]}, "A die is named twice."),
        ("bones", {"move": "keep", "slots": [], "singles": 1}, "“singles” must be true or false."),
        ("lemon", {"move": "choose", "box": 3}, "Say which box to choose."),
        ("lemon", {"move": "resign"}, NO_RESIGNER),
        ("bones", {"move": "resign", "seat": False}, NO_RESIGNER),
    ],
)
def test_a_malformed_move_says_what_is_wrong(game, fields, reason):
    with pytest.raises(MalformedMove) as refused:
        GAMES[game].read_move(fields)
    assert str(refused.value) == reason


@pytest.mark.parametrize("to", ["1", True, 1.0, [1], -1, 2, 10**30])
def test_a_pass_to_anything_but_a_seats_number_is_refused(to):
    state = start(GAMES["yams"], bytes(32), 2)
    with pytest.raises(IllegalMove, match=r"^There is no such seat\.$"):
        play(state, state.rules.read_move({"move": "pass", "to": to}))


@pytest.mark.parametrize(("game", "move"), [("yams", Bank()), ("bones", Pass())])
def test_another_games_move_cannot_be_played(game, move):
    with pytest.raises(MalformedMove, match=NO_MOVE):
        play(start(GAMES[game], bytes(32), 2), move)


def test_a_refusal_keeps_its_template_and_values_for_translation():
    refusal = IllegalMove("%(missing)d to go", missing=5)
    assert str(refusal) == "5 to go"
    assert (refusal.message, refusal.values) == ("%(missing)d to go", {"missing": 5})


def test_the_package_has_every_name_that_it_exports():
    assert set(rules.__all__) <= set(vars(rules))
