import json
import re

import pytest

from chat import conversation
from chat.models import Message
from credits.audit import find_faults
from games.models import Block, Game, Move, Rivalry
from games.play.stores.database import GameStore
from games.seats import blocks, ways_out
from games.seats.creation import create_game
from games.seats.lineup import read_lineup
from games.table import Actor, Mode
from games.table.catalogue import CATALOGUE
from games.table.refusals import NotAllowed
from tests.games.playing import (
    PASS,
    ROLL,
    ask_for_rematch,
    choose,
    client_of,
    finish_yams,
    load,
    new_game,
    play,
    resign,
    text_of,
)
from tests.support import PASSWORD


def delete_account(user):
    client_of(user).post("/profile/delete/", {"password": PASSWORD})
    user.refresh_from_db()
    assert not user.is_active


def test_the_download_has_games_and_chat_but_no_secret_seed(game, ana, bob):
    closed = new_game(ana, bob)
    play(closed, ana, ROLL, resign(0))
    conversation.post(game, Actor(Mode.LIVE, ana.pk), "a", "Hello")
    conversation.post(game, Actor(Mode.LIVE, bob.pk), "b", "Not hers")
    download = client_of(ana).get("/profile/data.json").content.decode()
    data = json.loads(download)
    assert [record["seed"] for record in data["games"]] == [None, load(closed).seed]
    assert Game.objects.get(pk=game).seed not in download
    assert [message["text"] for message in data["chat_messages"]] == ["Hello"]


@pytest.mark.slow
@pytest.mark.postgres_too
def test_the_others_games_stay_whole_without_the_name(ana, bob):
    game = new_game(ana, bob)
    finished = finish_yams(game, ana, bob)
    conversation.post(game, Actor(Mode.LIVE, ana.pk), "a", "Hello")
    blocks.block(bob, ana)
    delete_account(ana)
    assert GameStore(game).record().replay().position == finished.position
    for page in ("/games/", "/profile/", f"/games/{game}/live/", f"/games/{game}/record.json"):
        assert not re.search(r"\bANA\b", text_of(client_of(bob).get(page)))
    assert not Move.objects.filter(author=ana).exists()
    assert not any(model.objects.exists() for model in (Message, Rivalry, Block))
    assert find_faults() == []


def test_an_open_game_goes_on_without_its_deleted_owner(ana, bob, cleo):
    game = new_game(ana, bob, cleo)
    delete_account(ana)
    assert play(game, bob, ROLL, choose("any:N1"), PASS).turn == 2


def test_games_that_nobody_else_could_play_are_emptied(ana):
    games = [new_game(ana, "Gran"), new_game(ana, "@open")]
    delete_account(ana)
    assert all(load(game).deleted for game in games)
    assert find_faults() == []


def test_the_name_also_leaves_a_game_that_the_user_had_left(ana, bob):
    game = new_game(ana, bob)
    ways_out.leave(game, bob)
    delete_account(bob)
    assert load(game).seats[1].name == "(deleted)"


def test_a_deleted_account_gets_no_new_seat(ana, bob):
    game, seats = new_game(ana, bob), read_lineup(ana, CATALOGUE["yams"], ["BOB"])
    delete_account(bob)
    with pytest.raises(NotAllowed, match="no longer has an account"):
        create_game(ana, "yams", seats)
    assert load(ask_for_rematch(game, ana)).open_seats == 1
