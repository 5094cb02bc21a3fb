"""Sheets as data: the worked examples, what is refused, and what holds on any sheet."""

import copy
import json
import random

import pytest

from games.rules import play, rules_for, start
from games.rules.design import EXTREMES
from games.rules.design_json import BadDesign, read_design, write_design
from games.rules.errors import IllegalMove
from games.rules.moves import Choose, Keep, Pass, Roll, Write, write_move
from games.rules.options import Options
from games.rules.real_dice import EXTRA, ways_to_score
from games.rules.record import NotARecord, Record, RefusedMove
from games.rules.scoring import add_up
from games.rules.sheets import DESIGNS, READY_MADE, YAMS, house
from tests.rules.random_sheets import random_sheet
from tests.rules.support import CASES, Table, cases

SHEETS = json.loads((CASES / "sheets.json").read_text())
AMERICAN, BALKAN = READY_MADE["american"], READY_MADE["balkan"]


@pytest.mark.parametrize("case", cases("house.jsonl"), ids=lambda case: case["why"])
def test_a_record_replays_as_in_the_worked_examples(case):
    record = Record.from_json(case)
    if "refused" in case["expect"]:
        with pytest.raises(RefusedMove) as refused:
            record.replay()
        assert refused.value.number == case["expect"]["refused"]
        return
    end, rules = record.replay().position, record.rules
    assert (end.turn is None) == case["expect"]["over"]
    assert list(rules.totals(end)) == case["expect"]["totals"]
    assert list(rules.winners(end)) == case["expect"]["winners"]
    assert Record.from_json(record.to_json()) == record


@pytest.mark.parametrize("name", SHEETS)
def test_the_ready_made_sheets_are_those_of_the_rules(name):
    assert write_design(DESIGNS[name]) == SHEETS[name]


def test_a_ready_made_sheet_is_recorded_as_a_house_game():
    written = Record(AMERICAN, bytes(32), ("Ana",), ()).to_json()
    assert (written["format"], written["game"], written["sheet"]) == (
        3,
        "house",
        SHEETS["american"],
    )


@pytest.mark.parametrize(
    "head",
    [
        {"format": 1, "game": "house", "sheet": SHEETS["junior"]},
        {"format": 3, "game": "yams", "sheet": SHEETS["junior"]},
        {"format": 3, "game": "house"},
        {"format": 3, "game": "house", "sheet": SHEETS["junior"], "options": {"odd": 1}},
        {"format": 1, "game": "american"},
    ],
)
def test_a_sheet_belongs_to_format_3_and_to_no_other(head):
    with pytest.raises(NotARecord):
        Record.from_json(head | {"seed": "0" * 64, "seats": [{}], "moves": []})


def changed(name, path, value):
    sheet = holder = copy.deepcopy(SHEETS[name])
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return sheet


@pytest.mark.parametrize(
    ("name", "path", "value", "place"),
    [
        ("junior", ["columns"], [], "columns"),
        ("junior", ["columns"], [{"id": c, "fill": "any"} for c in "abcdef"], "columns"),
        ("junior", ["rows"], [{"id": c, "needs": "any"} for c in "abcdefghijk"], "rows"),
        ("junior", ["rows"], None, "rows"),
        ("junior", ["rows"], [7], "rows[0]"),
        ("junior", ["jokers"], True, ""),
        ("junior", ["name"], "x" * 21, "name"),
        ("junior", ["name"], "\ud800", "name"),
        ("junior", ["times_ones"], 1, "times_ones"),
        ("junior", ["extra_five"], 50, "extra_five"),
        ("junior", ["columns", 0, "id"], "a:b", "columns[0].id"),
        ("junior", ["columns", 0, "fill"], ["any"], "columns[0].fill"),
        ("junior", ["columns", 0, "times"], 4, "columns[0].times"),
        ("junior", ["columns", 0, "times"], True, "columns[0].times"),
        ("french", ["bonus", "at"], 106, "bonus.at"),
        ("french", ["bonus"], {"at": 63}, "bonus.points"),
        ("french", ["rows", 0, "id"], "N3", "rows[0].id"),
        ("french", ["rows", 0, "needs"], "number", "rows[0].needs"),
        ("french", ["rows", 0, "limit"], 10, "rows[0].limit"),
        ("french", ["rows", 2, "needs"], "at-most", "rows[2].limit"),
        ("french", ["rows", 2, "plus"], 501, "rows[2].plus"),
        ("french", ["rows", 2, "plus"], 2.5, "rows[2].plus"),
        ("french", ["rows", 2, "plus"], [1, 2], "rows[2].plus"),
        ("french", ["rows", 3, "adds"], "matching", "rows[3].adds"),
        ("balkan", ["columns", 1, "id"], "down", "columns[1].id"),
        ("balkan", ["rows", 0, "plus"], 5, "rows[0].plus"),
        ("balkan", ["rows", 0, "needs"], "lowest", "rows[1].needs"),
        ("balkan", ["rows", 0, "needs"], "any", "rows[1].needs"),
        ("balkan", ["extra_five"], 100, "extra_five"),
        ("american", ["extra_five"], 0, "extra_five"),
        ("american", ["rows", 0, "needs"], "five", "extra_five"),
    ],
)
def test_a_sheet_that_breaks_the_rules_is_refused_at_the_field_at_fault(name, path, value, place):
    with pytest.raises(BadDesign) as refused:
        read_design(changed(name, path, value))
    assert [fault.place for fault in refused.value.faults] == [f"sheet.{place}".rstrip(".")]


def test_false_is_the_same_as_no_key():
    said = SHEETS["junior"] | dict.fromkeys(["bonus", "extra_five", "times_ones", "name"], False)
    assert read_design(said) == DESIGNS["junior"]


def test_results_are_shared_by_sheets_that_play_alike_and_by_no_others():
    def kind(sheet):
        return house(read_design(sheet)).kind

    assert kind(changed("french", ["rows", 0, "name"], "Trio") | {"name": "Ours"}) == "french"
    assert kind(changed("french", ["rows"], SHEETS["french"]["rows"][::-1])) == "french"
    assert kind(changed("balkan", ["rows"], SHEETS["balkan"]["rows"][::-1])) != "balkan"
    assert (
        len({"french", *(kind(changed("french", ["rows", 2, "plus"], n)) for n in (26, 27))}) == 3
    )


def test_a_called_box_stays_through_the_rolls_and_binds_the_turn():
    table = Table(BALKAN, BALKAN.start(1)).play("11234", Choose("called:ST"), Keep((1, 2, 3, 4)))
    table.play("6", "5")
    assert "called another" in table.refusal(Choose("any:ST"))
    assert table.play(Pass()).position.inked.points == 46
    assert "only after the first roll" in table.play("11234", "11234").refusal(Choose("called:N1"))


def test_a_joker_goes_to_its_number_then_below_and_earns_its_extra():
    table = Table(AMERICAN, AMERICAN.start(1)).play("44444", Choose("any:K5"), Pass(), "44444")
    assert "joker" in table.refusal(Choose("any:SH"))
    table.play(Choose("any:N4"), Pass(), "44444")
    assert "joker" in table.refusal(Choose("any:N1"))
    assert table.play(Choose("any:SH"), Pass()).totals == (50 + 20 + 40 + 200,)


def test_a_joker_earns_no_extra_where_five_alike_was_crossed_out():
    table = Table(AMERICAN, AMERICAN.start(1)).play("12346", Choose("any:K5"), Pass())
    assert table.play("44444", Choose("any:N4"), Pass()).totals == (20,)


def any_turn(rules, state, chance):
    """Random moves, each of which the rules must take or refuse as `choices` says."""
    while True:
        sheet = state.position.sheets[0]
        box = chance.choice(rules.boxes)
        slots = tuple(sorted(chance.sample(range(5), chance.randint(0, 4))))
        move = chance.choice([Roll(), Roll(), Keep(slots), Choose(box), Pass()])
        if sheet.hand.rolls:
            assert rules.choices(sheet), "a turn can always end"
            move = chance.choice([move, move, Choose(chance.choice(rules.choices(sheet)))])
        try:
            state = play(state, move)
        except IllegalMove:
            assert not (
                isinstance(move, Choose) and sheet.hand.rolls and box in rules.choices(sheet)
            )
            continue
        if isinstance(move, Choose):
            assert move.box in rules.choices(sheet)
        yield move, state
        if isinstance(move, Pass):
            return


def total_by_hand(rules, sheet):
    design, total = rules.design, sheet.extra
    for column, boxes in rules.columns.items():
        held = {box.row: sheet.scores[box.place] for box in boxes}
        numbers = add_up([points for row, points in held.items() if row.face])
        low, high = (add_up([p for row, p in held.items() if row.needs == n]) for n in EXTREMES)
        gap = (high - low) * (0 < low < high) * (held[boxes[0].row] if design.times_ones else 1)
        bonus = design.bonus.points if design.bonus and numbers >= design.bonus.at else 0
        total += (add_up(held.values()) - low - high + gap + bonus) * column.times
    return total


@pytest.mark.parametrize("seed", range(40))
def test_any_sheet_plays_to_its_end_replays_and_can_be_copied_onto_the_pad(seed):
    chance = random.Random(seed)
    design = read_design(random_sheet(chance))
    assert read_design(json.loads(json.dumps(write_design(design)))) == design
    rules, pad = house(design), rules_for("house", Options(real_dice=True), design)
    state, written, moves = start(rules, chance.randbytes(32), 1), start(pad, b"", 1), []
    for _ in rules.boxes:
        turn = list(any_turn(rules, state, chance))
        moves += [write_move(move) for move, _ in turn]
        state = turn[-1][1]
        inked = state.position.inked
        if inked.extra:
            written = play(written, Write(0, EXTRA, state.position.sheets[0].extra))
        written = play(written, Write(0, inked.box, inked.points))
    assert state.position.turn is written.position.turn is None
    total = total_by_hand(rules, state.position.sheets[0])
    assert rules.totals(state.position) == pad.totals(written.position) == (total,)
    record = Record(rules, state.tape.seed, ("Ana",), tuple(moves))
    assert (
        Record.from_json(json.loads(json.dumps(record.to_json()))).replay().position
        == state.position
    )


def test_yams_written_as_a_house_sheet_replays_every_yams_record_alike():
    records = [case for case in cases("records.jsonl") if case["game"] == "yams"]
    for case in (each for each in records if "totals" in each["expect"]):
        record = Record.from_json(case | {"format": 3, "game": "house", "sheet": SHEETS["yams"]})
        assert list(record.rules.totals(record.replay().position)) == case["expect"]["totals"]
    assert record.rules.kind == YAMS.kind


def test_the_pad_takes_what_any_roll_or_a_joker_pays():
    assert list(ways_to_score(BALKAN, "up:ST")) == [0, 46, 56, 66]
    sheet = changed("american", ["rows", 2], {"id": "FH", "needs": "full-house", "adds": "all"})
    assert 30 in ways_to_score(house(read_design(sheet)), "any:FH")
    assert 30 not in ways_to_score(house(read_design(sheet | {"extra_five": False})), "any:FH")
