"""Deleting an account in steps, and the download in pieces."""

import json

import pytest
from django.core.management import call_command

from accounts import export
from accounts.erasure import erase
from accounts.models import Erasure, User
from chat import conversation
from chat.models import Message
from games.models import Move, SeatRow
from games.table import Actor, Mode
from tests.games.playing import ROLL, load, new_game, play, resign

pytestmark = pytest.mark.django_db


@pytest.fixture
def past(make_user):
    """ANA, with an old game under way and two newer ones that are over."""
    ana, bob = make_user("ANA"), make_user("BOB")
    games = [new_game(ana, bob, "Zoë") for _ in range(3)]
    for game in games:
        play(game, ana, ROLL)
        conversation.post(game, Actor(Mode.LIVE, ana.pk), "a", 'Ça "va"?')
    for game in games[1:]:
        play(game, ana, resign(2), resign(0))
    return ana, games


@pytest.mark.slow
@pytest.mark.postgres_too
@pytest.mark.parametrize("steps", [0, 1, 3, 4, 6])
def test_a_deletion_cut_off_at_any_step_is_finished_later(past, steps):
    ana, games = past
    erase(ana, steps)
    assert not User.objects.filter(username="ANA").exists()
    assert Erasure.objects.count() == 1
    call_command("clear_erased")
    assert [load(game).seats[0].name for game in games] == ["(deleted)"] * 3
    assert not Message.objects.exists()
    assert not Move.objects.filter(author=ana).exists()
    assert not Erasure.objects.exists()


def test_the_game_under_way_is_cleared_first(past):
    ana, games = past
    erase(ana, 1)
    assert {sheet.game_id for sheet in SeatRow.objects.filter(user=ana)} == set(games[1:])


def test_the_pieces_make_the_file_that_one_dump_would(past, monkeypatch):
    ana, _games = past
    monkeypatch.setattr(export, "CHUNK_BYTES", 200)
    monkeypatch.setattr(export, "PAGE_ROWS", 2)
    everything = json.loads(b"".join(export.json_about(ana)))
    chunks = list(export.json_about(ana))
    whole = json.dumps(everything, ensure_ascii=False, indent=2)
    assert len(chunks) > 3
    assert b"".join(chunks).decode() == whole
    assert len(everything["chat_messages"]) == len(everything["games"]) == 3
