"""My Games' order and cards, the home page of a user, and the ways on from a game."""

import re

import pytest
from django.conf import settings

from chat import unread
from chat.models import Message
from games import personal_data
from games.models import Game
from games.seats import seating, ways_out
from games.table import Actor, Mode
from games.views import my_games
from tests.games.playing import (
    ROLL,
    choose,
    client_of,
    finish_yams,
    load,
    new_game,
    pass_to,
    play,
    resign,
    text_of,
    wait,
)
from tests.games.test_my_games import rows


def opens(user, game_id):
    page = text_of(client_of(user).get("/games/"))
    return re.search(rf'href="([^"]*)">{game_id}</a>', page)[1].removeprefix(f"/games/{game_id}/")


@pytest.mark.slow
@pytest.mark.parametrize("size", [1, 2, 3, 20])
def test_games_that_wait_come_first_from_any_page_and_each_is_listed_once(
    ana, bob, monkeypatch, size
):
    monkeypatch.setattr(my_games, "PAGE_SIZE", size)
    games = [new_game(ana, bob) for _ in range(5)]
    for game_id in games[1], games[3], games[4]:
        play(game_id, ana, pass_to(1))
    listed, query = [], ""
    while query is not None:
        listed += rows(ana, query)
        older = re.search(
            r'rel="next" href="(.*?)"', text_of(client_of(ana).get(f"/games/{query}"))
        )
        query = older and older[1]
    assert listed == [games[index] for index in (2, 0, 4, 3, 1)]


def test_games_come_before_the_form_unless_the_form_was_asked_for(game, ana):
    def form_is_first(response):
        return response.text.index('id="new-game"') < response.text.index('id="games"')

    client = client_of(ana)
    assert not form_is_first(client.get("/games/"))
    assert form_is_first(client.get("/games/?game=bones"))


def test_a_card_has_the_scores_the_round_and_when_it_was_last_played(game, ana):
    table = finish_yams(game, ana, turns=19)
    wait(game, days=3, hours=5)
    first, second, third = table.rules.totals(table.position)
    assert f"Ana {first} B Bob {second} Z Zoë {third} Round 7 of 39 3 days ago" in rows(ana)[game]


def test_a_card_tells_the_owner_when_the_dice_wait_to_be_passed_on(game, ana, bob):
    play(game, ana, pass_to(1))
    play(game, bob, ROLL, choose("any:N1"))
    assert "Waiting for you to pass the dice" in rows(ana)[game]


def test_a_name_cannot_pass_for_another_users(ana, make_user):
    game = new_game(make_user("EVE", name="Bob"), ana)
    assert "Bob EVE" in rows(ana)[game]


def test_a_card_opens_the_table_that_its_user_last_opened(game, ana, bob):
    assert (opens(ana, game), opens(ana, new_game(ana, "Zoë"))) == ("live/", "local/")
    client_of(ana).get(f"/games/{game}/local/")
    client_of(ana).get(f"/games/{game}/")
    assert (opens(ana, game), opens(bob, game)) == ("local/", "live/")
    assert personal_data.export(ana)["tables_last_opened"] == [{"game_id": game, "mode": "local"}]
    client_of(ana).get(f"/games/{game}/live/")
    assert opens(ana, game) == "live/"


def test_a_card_with_an_open_seat_leads_its_owner_to_the_link(ana, bob):
    game = new_game(ana, bob, "@open")
    assert (opens(ana, game), opens(bob, game)) == ("", "live/")


def test_someone_who_came_by_link_is_not_offered_local_play(ana, bob):
    game = new_game(ana, "@open")
    seating.join(game, Game.objects.get().join_token, bob)
    assert "Play local" in client_of(ana).get(f"/games/{game}/").text
    assert "Play local" not in client_of(bob).get(f"/games/{game}/").text


@pytest.mark.parametrize("address", ["/games/", "/"])
def test_unread_chat_is_marked_until_it_is_read(game, ana, bob, address):
    for number in (1, 2):
        Message.objects.create(game_id=game, number=number, key=number, author=bob, text="Hello")
        unread.announce(load(game), bob.pk, number)
    Game.objects.update(chat_revision=2)
    assert "2 unread messages" in client_of(ana).get(address).text
    assert "unread message" not in client_of(bob).get(address).text
    unread.mark_read(game, Actor(Mode.LIVE, ana.pk), 2)
    assert "unread message" not in client_of(ana).get(address).text


@pytest.mark.slow
@pytest.mark.parametrize("page", ["", "replay/", "review/", "check/", "chat/", "live/", "local/"])
def test_every_page_of_a_finished_game_offers_a_rematch(ana, bob, page):
    game = new_game(ana, bob)
    hers, his, address = client_of(ana), client_of(bob), f"/games/{game}/{page}"
    assert "Rematch" not in hers.get(address).text
    play(game, ana, ROLL, resign(0))
    assert "Rematch for 2 credits" in hers.get(address, follow=True).text
    hers.post(f"/games/{game}/rematch/")
    assert "A rematch is waiting" in his.get(address).text
    ways_out.leave(load(game).rematch_id, bob)
    assert "goes on without you" in his.get(address).text


@pytest.mark.parametrize(
    ("action", "section"),
    [("watch-link", "spectators"), ("join-link", "open-seats"), ("guest", "open-seats")],
)
def test_an_action_comes_back_to_its_own_part_of_the_page(ana, action, section):
    game, client = new_game(ana, "@open", "@open"), client_of(ana)
    answer = client.post(f"/games/{game}/{action}/", {"on": "yes", "name": "Gran"})
    assert answer.url == f"/games/{game}/#{section}"
    assert f'id="{section}"' in client.get(answer.url).text


def test_the_home_page_offers_a_user_their_games_and_everyone_the_demo(game, ana, client):
    assert "PLAY DEMO GAME" in client.get("/").text
    page = client_of(ana).get("/")
    assert "PLAY DEMO GAME" in page.text
    assert f'href="/games/{game}/live/"' in page.text
    assert "no-store" in page["Cache-Control"]


def test_a_join_link_has_a_title_and_a_picture_for_messengers(make_user, client):
    game = new_game(make_user("ANA", name='Ana "<b>'), "@open", kind="bones")
    page = client.get(f"/games/{game}/join/{Game.objects.get().join_token}/").text
    tags = dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', page))
    assert tags["title"] == "Ana &quot;&lt;b&gt; invites you to play Bones"
    picture = (settings.ASSETS_DIR / tags["image"].removeprefix("http://testserver/")).read_bytes()
    size = [int.from_bytes(picture[at : at + 4], "big") for at in (16, 20)]
    assert size == [int(tags["image:width"]), int(tags["image:height"])]
