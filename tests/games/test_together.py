"""All at once, on the site."""

import json
import re
from functools import partial

import msgspec
import pytest
from django.core.management import call_command

from games import display
from games.models import Game, MailChoice, Move
from games.my_games.summary import summarise
from games.play import pipeline, timers
from games.play.attempts import Attempt
from games.play.stores.database import GameStore
from games.reminders import nudges
from games.rules.errors import Refusal
from games.rules.record import Record
from games.seats import ways_out
from games.table import Actor, Mode, Viewer, authority, table_from_json
from games.table.refusals import NotAllowed, Stale
from tests.games.playing import (
    PASS,
    ROLL,
    ask_for_rematch,
    at_once,
    choose,
    client_of,
    load,
    new_game,
    play,
    text_of,
    wait,
)


def by(seat, *moves):
    return [move | {"seat": seat} for move in moves]


def take_turn(game, user, seat):
    table = load(game)
    box = table.rules.open_boxes(table.position.sheets[seat].scores)[0]
    return play(game, user, *by(seat, ROLL, choose(box), PASS))


def submit(game, user, move, version, key):
    return pipeline.submit(GameStore(game), Actor(Mode.LIVE, user.pk), Attempt(move, key, version))


def parts(game, seat):
    return display.draw_parts(display.View(load(game), Viewer(Mode.LIVE, seat), "en"))


def offered_moves(game, seat):
    html = "".join(parts(game, seat).values())
    return [json.loads(move) for move in re.findall("name=\"move\" value='(.*?)'", html)]


@pytest.fixture
def game(ana, bob):
    return new_game(ana, bob, kind="quick", together=1)


def test_a_move_is_stale_only_if_its_own_seat_has_moved_since(game, ana, bob):
    submit(game, ana, *by(0, ROLL), 0, "a")
    submit(game, bob, *by(1, ROLL), 0, "b")
    for version in 0, 3:
        with pytest.raises(Stale):
            submit(game, ana, *by(0, ROLL), version, "c")
    assert submit(game, ana, *by(0, ROLL), 1, "d").version == 3
    assert list(Move.objects.order_by("number").values_list("seat", flat=True)) == [0, 1, 0]


def test_the_table_reaches_another_process_whole(ana, bob):
    table = play(new_game(ana, bob, together=1, clock=30), ana, *by(0, ROLL))
    assert table_from_json(json.loads(msgspec.json.encode(table))) == table


@pytest.mark.postgres_too
@pytest.mark.django_db(transaction=True)
def test_eight_who_roll_at_the_same_moment_all_get_their_dice(make_user):
    users = [make_user(f"PLAYER{seat}") for seat in range(8)]
    game = new_game(*users, together=1)
    rolls = (partial(submit, game, u, *by(n, ROLL), 0, f"k{n}") for n, u in enumerate(users))
    assert sorted(table.version for table in at_once(*rolls)) == list(range(1, 9))
    assert GameStore(game).record().replay().position == load(game).position


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (ROLL, "which seat"),
        *((ROLL | {"seat": seat}, "no such seat") for seat in (2, -1, 10**30)),
        (ROLL | {"seat": 1}, "not yours"),
        (PASS | {"seat": 1}, "not yours"),
        (PASS | {"seat": 0, "to": 1}, "Choose a box"),
    ],
)
def test_even_the_owner_moves_only_their_own_dice(game, ana, move, reason):
    with pytest.raises(Refusal, match=reason):
        play(game, ana, move)


def test_whoever_is_done_waits_and_sees_who_is_thinking_and_then_the_scores(game, ana, bob):
    take_turn(game, ana, 0)
    with pytest.raises(NotAllowed, match="catch up"):
        play(game, ana, *by(0, ROLL))
    dice = play(game, bob, *by(1, ROLL)).position.sheets[1].hand.dice
    seen = parts(game, 0)
    assert "Waiting for" in seen["status"]
    assert "still thinking" in seen["player-1"]
    assert "still thinking" not in seen["player-0"]
    assert tuple(map(int, re.findall(r"die f(\d)", seen["peek-1"]))) == dice
    assert "data-slot" not in seen["peek-1"]
    assert {move["seat"] for move in offered_moves(game, 1)} == {1}
    assert [summarise(load(game), user.pk).awaits_user for user in (ana, bob)] == [False, True]
    table = play(game, bob, *by(1, choose("any:HV"), PASS))
    assert f"{table.names[1]}\N{NO-BREAK SPACE}{sum(dice)}" in parts(game, 0)["status"]


def test_the_owner_s_device_serves_its_guests_one_after_the_other(ana, bob):
    game = new_game(ana, bob, "Zoë", together=5)
    for seat in 0, 2, 0:
        assert {move["seat"] for move in offered_moves(game, 0)} == {seat}
        take_turn(game, ana, seat)
    assert {move["seat"] for move in offered_moves(game, 1)} == {1}


def test_bots_wait_for_the_first_throw_then_keep_their_pace_while_people_tap(ana):
    game = new_game(ana, "@bot:easy", "@bot:normal", kind="quick", together=1)
    assert Game.objects.get().due_at is None
    play(game, ana, *by(0, ROLL))
    due = Game.objects.get().due_at
    play(game, ana, *by(0, ROLL))
    assert Game.objects.get().due_at == due
    while due := Game.objects.get().due_at:
        timers.ring(game, due)
    assert [sheet.round for sheet in load(game).position.sheets] == [1, 2, 2]


def test_a_hint_is_for_one_s_own_dice_though_a_bot_has_moved_since(ana):
    game = new_game(ana, "@bot:easy", kind="quick", together=1)
    play(game, ana, *by(0, ROLL))
    timers.ring(game, Game.objects.get().due_at)
    answer = client_of(ana).post(f"/games/{game}/hint/", {"version": 1, "confirmed": "yes"})
    assert answer.status_code == 200
    assert load(game).hinted


@pytest.mark.slow
def test_two_friends_who_look_in_daily_finish_yams_in_five_days_with_a_mail_each(
    ana, bob, mailoutbox
):
    game, visits = new_game(ana, bob, together=5), 0
    for user in ana, bob:
        MailChoice.objects.update_or_create(user=user, defaults={"wanted": True})
    GameStore(game).seats.update(unanswered=False)
    while not load(game).over:
        seat, visits = visits % 2, visits + 1
        wait(game, hours=12)
        nudges.nudge_games()
        nudges.nudge_games()
        while seat in load(game).movers:
            take_turn(game, (ana, bob)[seat], seat)
    assert visits == 9
    assert sorted(mail.to for mail in mailoutbox) == [[ana.email]] * 5 + [[bob.email]] * 4


@pytest.mark.slow
def test_a_finished_game_has_its_record_replay_review_and_rematch(game, ana, bob, tmp_path, capsys):
    for box in load(game).rules.boxes:
        for move in ROLL, choose(box), PASS:
            play(game, bob, *by(1, move))
            play(game, ana, *by(0, move))
    client, url = client_of(ana), f"/games/{game}/"
    record = client.get(f"{url}record.json").json()
    assert (record["format"], record["options"]) == (2, {"together": 1})
    [downloaded] = json.loads(client.get("/profile/data.json").content)["games"]
    assert Record.from_json(downloaded).replay().position == load(game).position
    assert Record.from_json(record).replay().position == load(game).position
    assert f"{load(game).names[1]}, roll 1 of 3" in text_of(client.get(f"{url}replay/?move=1"))
    for page in "live/", "replay/?move=77", "replay/?move=78", "check/":
        assert client.get(url + page).status_code == 200
    assert client.get(f"{url}review/").status_code in (200, 202)
    assert client.get(f"{url}story/", headers={"Accept": "application/json"}).status_code == 200
    in_turns = sorted(enumerate(record["moves"]), key=lambda m: (m[0] // 6, m[1]["seat"]))
    plain = record | {"format": 1, "moves": [move for _, move in in_turns]}
    (tmp_path / "games").write_text(f"{json.dumps(record)}\n{json.dumps(plain)}")
    call_command("review", tmp_path / "games")
    together, one_by_one = capsys.readouterr().out.splitlines()
    assert together == one_by_one
    assert load(ask_for_rematch(game, bob)).options.together == 1


def test_a_score_keeps_an_invited_player_from_deleting_the_game(game, ana):
    table = take_turn(game, ana, 0)
    assert not ways_out.would_delete(table, Viewer(Mode.LIVE, 1))


def test_only_someone_who_can_go_no_further_may_remove_the_last(game, ana, bob):
    def removable():
        return authority.removable_seat(load(game), Viewer(Mode.LIVE, 1), authority.Wait.DAYS)

    assert removable() is None
    take_turn(game, bob, 1)
    assert removable() == 0


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"together": "40"}, "from 1 to 39"),
        ({"together": "x"}, "from 1 to 39"),
        ({"together": "1", "game": "bones"}, "Bones cannot be played all at once"),
        ({"clock": "9"}, "from 10 to"),
        ({"clock": "604801"}, "from 10 to"),
    ],
)
def test_the_form_names_a_bad_pace(ana, fields, fault):
    assert fault in text_of(client_of(ana).post("/games/", {"players": "Zoë", **fields}))
    assert not Game.objects.exists()


def test_the_form_makes_the_game_estimates_its_length_and_remembers(ana):
    client, fields = client_of(ana), {"game": "quick", "players": "Al, Bo, Cy"}
    assert "About 15 minutes" in text_of(client.get("/games/lineup/", fields))
    fields |= {"together": "1", "clock": "30"}
    assert "About 5 minutes" in text_of(client.get("/games/lineup/", fields))
    client.post("/games/", fields)
    assert Game.objects.values_list("together", "clock").get() == (1, 30)
    page = text_of(client.get("/games/"))
    assert 'name="together" value="1" checked' in page
    assert '<option value="30" selected>' in page
