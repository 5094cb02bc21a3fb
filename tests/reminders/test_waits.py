"""Who is told, when, and what."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone
from msgspec.structs import replace

from games import bots
from games.models import Connection, Game, MailChoice, SeatRow, Told
from games.play import pipeline, timekeeping, timers
from games.play.stores.database import GameStore
from games.reminders import courier, keys, transports, waits
from games.reminders.lookout import Lookout
from games.rules.moves import write_move
from games.table import Mode, Venue
from tests.games.playing import (
    PASS,
    ROLL,
    at_once,
    choose,
    client_of,
    load,
    new_game,
    pass_to,
    play,
)
from tests.reminders.phones import Phone, sweep, take_turn


@pytest.fixture
def game(ana, bob):
    return new_game(ana, bob, kind="quick", auto_turns=True)


def let_bots_play(game):
    while (table := load(game)).bot_to_move:
        pipeline.submit_bot_move(GameStore(game), table.version, timers.bot_move(table))


def run_out_the_clock(game):
    with time_machine.travel(timezone.now() + timedelta(seconds=load(game).clock + 1)):
        timekeeping.cover_late_seats(GameStore(game))
    let_bots_play(game)


@pytest.mark.slow
@pytest.mark.postgres_too
def test_a_push_says_who_scored_what_and_opens_the_dice(look, game, ana, phone):
    points = take_turn(game, ana).position.inked.points
    look()
    [push] = phone.device.received
    assert push.notice == {
        "title": "Your turn in Quick Yams",
        "body": f"Ana scored {points} in Ones.\nScore: Ana {points}, you 0.",
        "lang": "en",
        "url": f"/games/{game}/live/",
        "tag": f"game-{game}",
    }
    assert push.signed_by == keys.public_key()
    assert 'data-move="roll"' in phone.client.get(push.notice["url"]).text


def test_a_mail_says_the_same_in_its_readers_language(game, ana, bob, mailoutbox):
    client_of(bob).post("/games/mail/", {"wanted": "yes"})
    client_of(bob).get(f"/games/{game}/", headers={"Accept-Language": "fr"})
    points = take_turn(game, ana).position.inked.points
    sweep(game)
    [mail] = mailoutbox
    assert "Yams rapide" in mail.subject
    assert mail.body.startswith(f"Ana a marqué {points} ")
    assert f"Ana {points}, vous 0." in mail.body
    assert f"http://testserver/games/{game}/live/\n" in mail.body


def test_each_device_is_told_once_for_each_wait_in_its_own_language(
    look, service, game, ana, bob, phone, mailoutbox
):
    tablet = Phone(service, bob, language="ro")
    client_of(bob).post("/games/mail/", {"wanted": "yes"})
    client_of(bob).get(f"/games/{game}/")
    for count in 1, 2:
        take_turn(game, ana)
        look()
        assert (len(phone.notices), len(mailoutbox)) == (count, count - 1)
        play(game, bob, ROLL)
        look(), sweep(game), sweep(game)
        take_turn(game, bob)
        assert len(phone.notices) == len(tablet.notices) == len(mailoutbox) == count
    assert "Yams rapid" in tablet.notices[0]["title"]


@pytest.mark.parametrize("mode", [Mode.LIVE, Mode.LOCAL])
def test_nobody_is_told_at_the_table_but_once_they_have_left(look, game, ana, bob, phone, mode):
    page = Connection.objects.create(id="a", user=bob, game_id=game, mode=mode)
    take_turn(game, ana)
    look(), sweep(game)
    assert phone.notices == []
    page.delete()
    sweep(game), sweep(game)
    assert len(phone.notices) == 1


def test_a_page_that_reloads_or_has_just_rolled_is_not_away(look, game, ana, bob, phone):
    take_turn(game, ana)
    look(times=1)
    page = Connection.objects.create(id="a", user=bob, game_id=game, mode=Mode.LIVE)
    look()
    play(game, bob, ROLL)
    page.delete()
    look()
    assert phone.notices == []


def test_another_page_or_a_hidden_one_is_not_the_table(look, game, ana, bob, phone):
    Connection.objects.create(id="list", user=bob)
    Connection.objects.create(id="tab", user=bob, game_id=game, mode=Mode.LIVE, hidden=True)
    take_turn(game, ana)
    look()
    assert len(phone.notices) == 1


def test_a_wait_from_before_a_restart_is_told_once_pages_have_had_time_to_return(game, ana, phone):
    take_turn(game, ana)
    restarted = Lookout()
    for _ in range(5):
        restarted.look()
    courier.finish()
    assert phone.notices == []
    sweep(game)
    assert len(phone.notices) == 1


@pytest.mark.slow
@pytest.mark.postgres_too
@pytest.mark.django_db(transaction=True)
def test_of_several_processes_one_sends(game, ana, bob, phone):
    for count in 1, 2, 3:
        table = take_turn(game, ana)
        assert at_once(*[lambda table=table: transports.tell_all(table)] * 4) == [True] * 4
        courier.finish()
        assert len(phone.notices) == count
        take_turn(game, bob)


def test_a_guest_on_their_own_phone_is_told(look, service, ana):
    game = new_game(ana, "Zoë <b>", auto_turns=True)
    phone = Phone(service, seat=SeatRow.objects.filter(game=game, seat=1))
    take_turn(game, ana)
    look()
    [notice] = phone.notices
    assert " in Ones, Any Order." in notice["body"]
    assert phone.client.get(notice["url"]).status_code == 200


def test_an_owner_is_told_of_a_box_to_confirm_and_of_a_guests_turn(look, service, ana, bob):
    game, phone = new_game(ana, bob, "Zoë", kind="quick"), Phone(service, ana)
    look()
    take_turn(game, ana)
    for move in ROLL, choose("any:N1"), choose("any:N2"), ROLL, choose("any:N3"):
        play(game, bob, move)
        look()
    play(game, ana, PASS)
    look()
    assert [notice["title"] for notice in phone.notices] == [
        *["Bob waits for you to confirm, in Quick Yams"] * 2,
        "Zoë’s turn in Quick Yams",
    ]
    assert phone.notices[0]["body"].startswith("Bob: pencilled ")


def test_a_second_turn_in_a_row_is_a_new_wait(look, ana, bob, phone):
    game = new_game(ana, bob, kind="quick")
    play(game, ana, pass_to(1))
    look()
    play(game, bob, ROLL, choose("any:N1"))
    play(game, ana, pass_to(1))
    look()
    assert len(phone.notices) == 2


def test_all_at_once_a_player_is_told_again_only_after_having_had_to_wait(
    look, ana, bob, cleo, phone
):
    game = new_game(ana, bob, cleo, kind="quick", together=1)
    look()
    assert [notice["body"] for notice in phone.notices] == ["The game has begun."]
    for seat, user in (0, ana), (1, bob):
        take_turn(game, user, seat)
        look(), sweep(game)
    assert len(phone.notices) == 1
    take_turn(game, cleo, 2)
    look()
    take_turn(game, ana, 0)
    look(), sweep(game)
    assert len(phone.notices) == 2
    assert phone.notices[1]["body"].startswith("Cleo scored ")


@pytest.mark.slow
@pytest.mark.parametrize("together", [0, 1])
def test_with_a_clock_each_turn_is_told_until_the_player_is_away(look, ana, bob, phone, together):
    game = new_game(ana, bob, kind="quick", clock=120, together=together)
    for _ in range(3):
        take_turn(game, ana, 0 if together else None)
        look()
        run_out_the_clock(game)
    assert load(game).tempo.of(1).is_away
    assert len(phone.notices) == 2
    assert "Time left: 2 minutes." in phone.notices[0]["body"]
    assert 60 < int(phone.device.received[0].headers["TTL"]) <= 120


def test_bones_tells_of_the_last_round(look, ana, bob, phone):
    game = new_game(ana, bob, kind="bones")
    while (table := load(game)).turn == 0 or not table.position.history:
        move = write_move(bots.next_move("bones", "normal", table.position))
        play(game, (ana, bob)[table.turn], move)
    look()
    past = table.position.history[-1]
    said = "Ana went bust." if "bust" in past.events else f"Ana banked {past.points}."
    assert phone.notices[0]["body"].startswith(said)


@pytest.mark.parametrize("other", ["Zoë", "@bot:easy"])
def test_a_game_on_ones_own_device_tells_nobody(look, bob, phone, other, mailoutbox):
    MailChoice.objects.update(wanted=True)
    game = new_game(bob, other, kind="quick")
    take_turn(game, bob)
    let_bots_play(game)
    look(), sweep(game)
    assert phone.notices == mailoutbox == []
    assert not Game.objects.get().nudge_due


def test_a_game_without_an_account_tells_nobody(game):
    assert waits.awaited(load(game)) == [0]
    assert waits.awaited(replace(load(game), venue=Venue.CASUAL)) == []


def test_two_users_round_one_device_are_not_told_until_they_part(look, game, ana, bob, phone):
    client_of(ana).get(f"/games/{game}/local/")
    for _ in range(2):
        take_turn(game, ana, mode=Mode.LOCAL)
        look(), sweep(game)
        take_turn(game, ana, mode=Mode.LOCAL)
        phone.client.get(f"/games/{game}/live/")  # a glance, while ANA's device plays on
    assert phone.notices == []
    client_of(ana).get(f"/games/{game}/live/")
    take_turn(game, ana)
    look()
    assert len(phone.notices) == 1


def test_a_look_loads_no_game_that_it_has_seen_to(
    look, service, game, ana, bob, django_assert_num_queries
):
    take_turn(game, ana)
    with django_assert_num_queries(1):
        look(times=1)
    Phone(service, bob)
    look()
    assert Told.objects.count() == 1
    with django_assert_num_queries(2):
        look(times=1)
