import pytest
from django.core.management import call_command

from games.models import Connection, MailChoice
from tests.games.playing import (
    client_of,
    pass_to,
    play,
    text_of,
    wait,
)


def nudge(game):
    wait(game, minutes=1)
    call_command("nudge_games")


@pytest.fixture
def subscribed(bob):
    client_of(bob).post("/games/mail/", {"wanted": "yes"})


def test_no_mail_is_sent_unless_asked_for(game, ana, mailoutbox):
    play(game, ana, pass_to(1))
    nudge(game)
    assert mailoutbox == []


def test_an_invitation_and_then_a_turn_are_each_mailed_once(game, ana, subscribed, mailoutbox):
    nudge(game), nudge(game)
    play(game, ana, pass_to(1))
    call_command("nudge_games")
    assert len(mailoutbox) == 1
    nudge(game), nudge(game)
    assert [mail.subject for mail in mailoutbox] == [
        "ANA invites you to play Yams",
        f"Your turn in Yams, game {game}",
    ]
    assert all(mail.to == ["bob@example.com"] for mail in mailoutbox)
    assert f"http://testserver/games/{game}/" in mailoutbox[1].body


def test_mail_waits_until_the_player_is_away(game, ana, bob, subscribed, mailoutbox):
    play(game, ana, pass_to(1))
    here = Connection.objects.create(id="a", user=bob)
    nudge(game)
    assert mailoutbox == []
    here.delete()
    nudge(game)
    assert len(mailoutbox) == 1


def test_one_click_unsubscribes_but_a_scanner_does_not(game, subscribed, mailoutbox, client):
    nudge(game)
    headers = mailoutbox[0].extra_headers
    link = headers["List-Unsubscribe"].strip("<>")
    assert headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert link in mailoutbox[0].body
    client.handler.enforce_csrf_checks = True
    client.get(link)
    assert MailChoice.objects.get().wanted
    assert "Unsubscribed" in text_of(client.post(link))
    assert not MailChoice.objects.get().wanted
