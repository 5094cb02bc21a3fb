"""Every position of the recorded games, drawn."""

import json
from functools import cache
from itertools import pairwise

import pytest

from games import display
from games.rules import play, start
from games.rules.bones import BONES, Event
from games.rules.errors import IllegalMove, Refusal
from games.rules.moves import Bank, Roll
from games.rules.tape import Tape
from games.table import Mode, Viewer
from tests.bones.tables import SPECTATOR, Markup, after, keep, opened, parts_at, table_at
from tests.rules.support import cases

LOCAL = Viewer(Mode.LOCAL, 0)
GAMES = 6


@cache
def recorded_games():
    """The positions of the longest recorded games."""
    games = []
    for case in cases("records.jsonl"):
        record = case.get("record", case)
        if record["game"] == "bones":
            state = start(BONES, bytes.fromhex(record["seed"]), 2)
            games.append([state.position])
            for fields in record["moves"]:
                try:
                    state = play(state, BONES.read_move(fields))
                except Refusal:
                    break
                games[-1].append(state.position)
    return sorted(games, key=len)[-GAMES:]


def positions():
    return [position for game in recorded_games() for position in game]


def outcome(position, move):
    try:
        return BONES.play(position, move, Tape(b"any"))
    except IllegalMove:
        return None


@pytest.mark.slow
def test_roll_and_bank_are_enabled_exactly_when_the_rules_allow_them():
    assert len(positions()) > 500
    for position in positions():
        parts = parts_at(position, LOCAL)
        for name, move in (("roll", Roll()), ("bank", Bank())):
            assert Markup(parts[name]).enabled == (outcome(position, move) is not None), position


def test_the_page_may_run_ahead_only_with_moves_that_the_rules_allow():
    for position in positions()[::5]:
        lists = Markup(parts_at(position, LOCAL)["ahead"]).root
        for name, move in (("data-roll", Roll()), ("data-bank", Bank())):
            for slots in lists[name].split():
                kept = outcome(position, keep(*map(int, slots.removeprefix("none"))))
                assert Event.TRAP not in outcome(kept, move).events


@pytest.mark.slow
def test_a_spectator_sees_the_same_parts_in_every_position_and_can_use_none():
    names = list(parts_at(positions()[0], LOCAL))
    for position in positions():
        parts = parts_at(position, SPECTATOR)
        assert list(parts) == names
        page = Markup("".join(parts.values()))
        assert set(names) <= set(page.values("id"))
        assert all("disabled" in element for element in page.elements if "data-move" in element)
        assert page.values("style") == page.values("src") == []


def bytes_sent(before, position):
    parts = display.changed_parts(parts_at(before, LOCAL), parts_at(position, LOCAL))
    message = display.update_message(table_at(position), parts, 998)
    return len(json.dumps(message, separators=(",", ":"), ensure_ascii=False).encode())


def test_a_kept_die_sends_under_2_kb_in_recorded_games():
    sizes = [
        bytes_sent(before, position)
        for game in recorded_games()
        for before, position in pairwise(game)
        if position.round.kept
    ]
    assert len(sizes) > 100
    assert max(sizes) < 2000


@pytest.mark.slow
@pytest.mark.parametrize("total", [0, 440, 450, 455, 540, 545])
@pytest.mark.parametrize("throw", ["11155", "12345", "11111"])
def test_a_kept_die_sends_under_2_kb_with_five_that_score_and_555_near(throw, total):
    steps = [after(throw, keep(*range(count)), ana=opened(total)) for count in range(6)]
    for one, other in pairwise(steps):
        assert bytes_sent(one, other) < 2000
        assert bytes_sent(other, one) < 2000
