"""A first turn, a game's end, and a mail server that cannot take a mail now."""

from datetime import timedelta

import pytest
import time_machine
from aiosmtpd.controller import Controller
from django.core.management import call_command
from django.utils import timezone

from games.models import Connection, Game
from tests.games.playing import client_of, load, new_game
from tests.reminders.phones import Phone, sweep, take_turn
from tests.support.programs import free_port


@pytest.fixture
def game(ana, bob):
    for user in ana, bob:
        client_of(user).post("/games/mail/", {"wanted": "yes"})
    return new_game(ana, bob, kind="quick", auto_turns=True)


class Server:
    """`answers` are those to the next recipients."""

    def __init__(self):
        self.answers, self.asked, self.taken = [], 0, []

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.asked += 1
        envelope.rcpt_tos.append(address)
        return self.answers.pop(0) if self.answers else "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.taken.append(envelope.content.decode())
        return "250 OK"


@pytest.fixture
def server(settings):
    controller = Controller(Server(), hostname="127.0.0.1", port=free_port())
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = controller.hostname, controller.port
    controller.start()
    yield controller.handler
    controller.stop()


def test_the_mail_of_a_first_turn_says_so_and_gives_the_score(game, ana, mailoutbox):
    points = take_turn(game, ana).position.inked.points
    sweep(game), sweep(game)
    [mail] = mailoutbox
    assert mail.subject == "Your turn in Quick Yams: ANA invites you"
    assert f"Score: Ana {points}, you 0." in mail.body
    assert f"/games/{game}/live/" in mail.body


@pytest.mark.slow
@pytest.mark.postgres_too
@pytest.mark.parametrize("was_there", [False, True])
def test_whoever_missed_the_end_is_told_once(game, ana, bob, service, look, mailoutbox, was_there):
    hers, his = Phone(service, ana), Phone(service, bob)
    for user in [ana, bob] * 12 + [ana]:
        take_turn(game, user)
    if was_there:
        Connection.objects.create(id="a", user=ana, game_id=game, mode="live")
    table = take_turn(game, bob)
    Connection.objects.all().delete()
    call_command("tidy_games")
    look(), sweep(game), sweep(game)
    assert (table.over, his.notices, Game.objects.get().nudge_due) == (True, [], False)
    assert len(hers.notices) == len(mailoutbox) == (not was_there)
    if not was_there:
        totals = table.rules.totals(table.position)
        assert hers.notices[0]["title"] == "Quick Yams has ended"
        assert mailoutbox[0].to == ["ana@example.com"]
        assert f"you {totals[0]}" in mailoutbox[0].body
        assert mailoutbox[0].body.startswith("You") == (totals[0] >= totals[1])


@pytest.mark.parametrize("has_turn", [False, True])
def test_a_mail_refused_for_now_is_tried_again_ever_more_slowly(game, ana, server, has_turn):
    if has_turn:
        take_turn(game, ana)
    else:
        client_of(ana).post("/games/mail/", {"wanted": "no"})
    server.answers = ["421 Try later", "450 Greylisted"]
    for _ in range(4):
        sweep(game)
    assert (server.asked, server.taken) == (2, [])
    with time_machine.travel(timezone.now() + timedelta(minutes=2)):
        sweep(game), sweep(game)
    [mail] = server.taken
    assert "invites you" in mail
    assert load(game).turn == has_turn


def test_a_mail_refused_for_good_is_not(game, ana, server):
    take_turn(game, ana)
    server.answers = ["550 No such user"]
    sweep(game), sweep(game)
    assert (server.asked, Game.objects.get().nudge_due) == (1, False)
