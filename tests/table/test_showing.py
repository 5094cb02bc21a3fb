"""Whoever follows a game by its changes has what a fresh drawing would show."""

import random

import pytest
from django.utils import timezone
from msgspec import json
from msgspec.structs import replace

from games import display
from games.display.hand_change import HandChange, hand_change
from games.display.showing import Showing
from games.play import pipeline
from games.play.attempts import Attempt
from games.rules import rules_for
from games.rules.errors import Refusal
from games.rules.options import Options
from games.rules.tape import SLOTS, Tape
from games.table import (
    Actor,
    Mode,
    Seat,
    SeatKind,
    Table,
    Venue,
    Viewer,
    authority,
    clocks,
    table_from_json,
)
from games.table.authority import Wait
from tests.games.playing import PASS, ROLL, choose, keep, pass_to, resign

SEATS = (
    Seat("ANA", SeatKind.USER, 1, has_moved=True),
    Seat("BOB", SeatKind.USER, 2, has_moved=True, present=True),
    Seat("Zoë"),
    Seat("CLEO", SeatKind.USER, 3, has_moved=True),
    Seat("DAN", SeatKind.USER, 4, has_moved=True, present=True),
)
ACTORS = [*(Actor(Mode.LIVE, user) for user in (1, 2, 3, 4)), Actor(Mode.LOCAL, 2)]


class LoadedTape(Tape):
    """Five alike are common."""

    def face(self, seat, round_, roll, slot):
        return 6 if (seat + round_) % 3 == 0 else super().face(seat, round_, roll, slot)


def new_table(game="yams", together=0, seats=SEATS, **settings):
    options = Options(together)
    position = rules_for(game, options, settings.get("sheet")).start(len(seats))
    now = timezone.now()
    table = Table(game, Venue.MY_GAMES, position, seats, "", now, options=options, **settings)
    return clocks.started(table, now)


def after(table, actor, move):
    return pipeline.judge(
        table, LoadedTape(b"seed"), actor, Attempt(move, "key", table.version)
    ).after


def any_move(table, chance):
    seat = chance.choice(table.movers)
    sheet = table.position.sheets[seat]
    box = chance.choice(table.rules.open_boxes(sheet.scores))
    kept = chance.sample(SLOTS, chance.randint(0, 5))
    moves = [ROLL, keep(*kept), choose(box), PASS, pass_to(chance.randrange(len(SEATS))), resign(3)]
    move = chance.choices(moves, [8, 8, 6, 20 if sheet.hand.pencil else 0, 1, 0.1])[0]
    return {"seat": seat} | move if table.options.together else move


def after_any_move(table, chance):
    while True:
        try:
            return after(table, chance.choice(ACTORS), any_move(table, chance))
        except Refusal:
            continue


def check_a_game(settings, wait, moves, also=None):
    chance, table = random.Random(moves), new_table(**settings)
    actors = [actor for actor in ACTORS if table.seat_of(actor.user_id) is not None]
    kinds = [(authority.viewer_of(table, actor), "en") for actor in actors]
    kinds += [(Viewer(Mode.WATCH), "en"), (Viewer(Mode.LIVE, len(table.seats) - 1), "fr")]
    showings = [Showing(display.View(table, *kind, wait)) for kind in kinds]
    pages = [dict(showing.parts) for showing in showings]
    followed, comings = 0, random.Random(0)
    while table.version < moves and not table.over:
        before, table = table, after_any_move(table, chance)
        change, drawn = hand_change(before, table), {}
        followed += change is not None
        for kind, showing, page in zip(kinds, showings, pages, strict=True):
            view = display.View(table, *kind, wait)
            page |= showing.follow(table, change, drawn) if change else showing.redraw(view, drawn)
            assert page == showing.parts == display.draw_parts(view), (kind, table.version)
            if also:
                also(view, page)
        if comings.random() < 0.2:
            table, drawn = table.with_present(comings.sample(range(len(SEATS)), 2)), {}
            for kind, showing, page in zip(kinds, showings, pages, strict=True):
                page |= showing.note_presence(table, drawn)
                fresh = display.draw_parts(display.View(table, *kind, wait))
                assert page == showing.parts == fresh, (kind, table.version)
    assert followed > table.version / 3


WAYS = [
    ({"auto_turns": True}, Wait.SHORT),
    ({}, Wait.MINUTES),
    ({"game": "quick", "auto_turns": True, "clock": 30}, Wait.DAYS),
    ({"together": 1}, Wait.MINUTES),
    ({"game": "lemon", "seats": SEATS[:4], "auto_turns": True}, Wait.SHORT),
    ({"game": "quick", "together": 5, "clock": 30}, Wait.SHORT),
]


@pytest.mark.slow
@pytest.mark.parametrize(("settings", "wait"), WAYS)
def test_following_a_game_shows_what_drawing_it_afresh_does(settings, wait):
    check_a_game(settings, wait, moves=200)


@pytest.mark.parametrize("game", ["yams", "bones"])
def test_a_coming_changes_one_card(game):
    table = new_table(game, seats=SEATS[:2])
    showing = Showing(display.View(table, Viewer(Mode.LIVE, 1), "en"))
    changed = showing.note_presence(table.with_present({0, 1}), {})
    assert list(changed) == ["player-0"]
    assert 'data-presence="here"' in changed["player-0"]


def test_the_guests_pass_to_another_player_as_an_owner_who_resigned_goes():
    table = new_table(seats=(SEATS[0], SEATS[2], SEATS[1])).with_present({0, 2})
    table = after(table, ACTORS[0], resign(0))
    showing = Showing(display.View(table, Viewer(Mode.LIVE, 2), "en"))
    assert "disabled" in showing.parts["roll"]
    assert "disabled" not in showing.note_presence(table.with_present({2}), {})["roll"]


def test_a_table_from_another_process_is_followed_too():
    before = after(new_table(), ACTORS[0], ROLL)
    heard = table_from_json(json.decode(json.encode(after(before, ACTORS[0], keep(1)))))
    assert hand_change(before, heard) == HandChange(
        0, threw=False, moved_pencil=False, pencilled=()
    )


@pytest.mark.parametrize(
    "also",
    [{"revision": 3}, {"watch_token": "new"}, {"deleted": True}, {"seats": SEATS[::-1]}],
    ids=str,
)
def test_any_other_change_needs_the_whole_table_drawn(also):
    before = after(new_table(), ACTORS[0], ROLL)
    assert hand_change(before, replace(after(before, ACTORS[0], keep(1)), **also)) is None


def test_five_alike_are_not_cheered_again_when_a_die_is_released():
    table = new_table(together=1)
    table = after(table, ACTORS[0], ROLL | {"seat": 2})
    all_kept = after(table, ACTORS[0], keep(*SLOTS) | {"seat": 2})
    rolled, kept = (
        display.draw_parts(display.View(each, Viewer(Mode.LIVE, 0), "en"))["moment"]
        for each in (table, all_kept)
    )
    assert "five-alike" in rolled
    assert kept == rolled
