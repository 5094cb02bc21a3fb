import pytest

from games.rules.moves import Roll
from games.rules.record import NotARecord, Record, RefusedMove
from tests.rules.support import cases

RECORD = {
    "format": 1,
    "game": "yams",
    "seed": "0123456789abcdef" * 4,
    "seats": [{"name": "ANA_7"}, {"name": "美咲"}],
    "moves": [{"move": "roll"}],
}
BAD_FORMAT = 'unknown "format": expected the whole number 1, 2 or 3'
BAD_GAME = 'unknown "game" in format 1: expected one of yams, quick, lemon, bones'
BAD_SEED = 'bad "seed": expected 64 hex digits'
BAD_SEATS = '"seats" must be a list of objects'


def test_a_record_is_read_and_written_alike():
    assert Record.from_json(RECORD).to_json() == RECORD


def test_unknown_keys_capital_hex_and_nameless_seats_are_accepted():
    fields = RECORD | {"seed": RECORD["seed"].upper(), "seats": [{"bot": "easy"}], "note": 1}
    assert Record.from_json(fields).to_json() == RECORD | {"seats": [{"name": ""}]}


@pytest.mark.parametrize(("game", "seats"), [("yams", 1), ("yams", 8), ("lemon", 1), ("lemon", 4)])
def test_the_smallest_and_largest_tables_are_accepted(game, seats):
    record = Record.from_json(RECORD | {"game": game, "seats": [{}] * seats})
    assert record.rules.totals(record.replay().position) == (0,) * seats


def test_a_record_may_hold_20000_moves():
    assert len(Record.from_json(RECORD | {"moves": [{}] * 20_000}).moves) == 20_000


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ([RECORD], "a record is a JSON object"),
        ({}, BAD_FORMAT),
        (RECORD | {"format": 4}, BAD_FORMAT),
        (RECORD | {"format": True}, BAD_FORMAT),
        (RECORD | {"game": "chess"}, BAD_GAME),
        (RECORD | {"game": []}, BAD_GAME),
        (RECORD | {"seed": 7}, BAD_SEED),
        (RECORD | {"seed": "0" * 62}, BAD_SEED),
        (RECORD | {"seed": "0" * 64 + "\n"}, BAD_SEED),
        (RECORD | {"seed": "g" * 64}, BAD_SEED),
        (RECORD | {"seats": 2}, BAD_SEATS),
        (RECORD | {"seats": [{}, "Bob"]}, BAD_SEATS),
        (RECORD | {"seats": []}, "too few seats for yams: 0"),
        (RECORD | {"seats": [{}] * 9}, "too many seats for yams: 9"),
        (RECORD | {"game": "lemon", "seats": []}, "too few seats for lemon: 0"),
        (RECORD | {"game": "lemon", "seats": [{}] * 5}, "too many seats for lemon: 5"),
        (RECORD | {"game": "bones", "seats": [{}]}, "too few seats for bones: 1"),
        (RECORD | {"game": "bones", "seats": [{}] * 3}, "too many seats for bones: 3"),
        (RECORD | {"moves": None}, '"moves" must be a list'),
        (RECORD | {"moves": [{}] * 20_001}, "too many moves: the limit is 20000"),
    ],
)
def test_what_is_no_record_names_its_cause(fields, cause):
    with pytest.raises(NotARecord) as error:
        Record.from_json(fields)
    assert str(error.value) == cause


def test_steps_chain_from_the_opening_to_the_result():
    record = Record.from_json(RECORD | {"moves": [{"move": "roll"}] * 2})
    first, second = record.steps()
    assert (first.before, first.move) == (record.opening(), Roll())
    assert (second.before, second.after) == (first.after, record.replay())


def test_a_record_without_moves_replays_to_its_opening():
    record = Record.from_json(RECORD | {"moves": []})
    assert record.replay().position == record.rules.start(2)


def test_the_first_forbidden_move_is_counted_from_1():
    record = Record.from_json(RECORD | {"moves": [{"move": "roll"}, None, None]})
    with pytest.raises(RefusedMove, match=r"^move 2: This game has no such move\.$") as refused:
        record.replay()
    assert (refused.value.number, refused.value.reason) == (2, "This game has no such move.")


def test_printing_a_record_or_a_state_does_not_show_the_seed():
    record = Record.from_json(RECORD)
    assert repr(record.seed) not in repr(record) + repr(record.replay())


@pytest.mark.parametrize(
    "case", cases("records.jsonl") + cases("quick.jsonl"), ids=lambda case: case["why"]
)
def test_the_worked_games_replay_to_their_results(case):
    record = Record.from_json(case)
    try:
        position = record.replay().position
    except RefusedMove as refusal:
        result = {"refused": refusal.number}
    else:
        result = {
            "over": position.turn is None,
            "turn": position.turn,
            "totals": list(record.rules.totals(position)),
            "winners": list(record.rules.winners(position)),
        }
    assert result == case["expect"]
