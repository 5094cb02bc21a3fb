import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game
from games.seats import seating
from games.views import my_games
from tests.games.playing import (
    ROLL,
    client_of,
    load,
    new_game,
    pass_to,
    play,
    post_move,
    resign,
    text_of,
)


def rows(user, query=""):
    page = text_of(client_of(user).get(f"/games/{query}"))
    found = re.findall(r'<li id="game-(\d+)".*?>(.*?)</time>', page, re.DOTALL)
    return {int(id_): " ".join(re.sub("<.*?>", "", row).split()) for id_, row in found}


def test_a_row_shows_the_game_its_state_its_players_and_the_turn_or_winner(game, ana, bob):
    closed = new_game(bob, ana, kind="bones")
    play(closed, ana, resign(1))
    listed = rows(ana)
    assert listed == {
        game: f"{game} Yams OPEN Your turn A Ana 0 B Bob 0 Z Zoë 0 Round 1 of 39 just now",
        closed: f"{closed} Bones CLOSED Winner: Bob B Bob 0 A Ana 0 just now",
    }


def test_an_invitation_is_marked_until_it_is_opened(game, bob):
    assert "New invitation" in rows(bob)[game]
    client_of(bob).get(f"/games/{game}/")
    assert "New invitation" not in rows(bob)[game]


def test_other_peoples_games_are_not_listed(game, cleo):
    assert rows(cleo) == {}


def test_the_list_comes_in_pages(ana, monkeypatch):
    monkeypatch.setattr(my_games, "PAGE_SIZE", 2)
    games = [new_game(ana, "Bo") for _ in range(3)]
    older = re.search(r'rel="next" href="(.*?)"', text_of(client_of(ana).get("/games/")))[1]
    assert list(rows(ana)) + list(rows(ana, older)) == games[::-1]
    assert list(rows(ana, "?before=nonsense")) == list(rows(ana))


def test_the_query_count_does_not_grow_with_the_list(game, ana, bob):
    client = client_of(ana)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get("/games/")
        return len(captured)

    with_one = queries()
    for _ in range(12):
        new_game(bob, ana, "Al")
    assert queries() == with_one


def test_recent_opponents_are_offered(game, bob):
    assert 'name="add" value="ANA"' in text_of(client_of(bob).get("/games/?with=phones"))


def test_live_play_is_offered_only_with_someone_to_play_against(game, ana):
    local_only = new_game(ana, "Bo")
    for game_id, live in ((game, True), (local_only, False)):
        page = text_of(client_of(ana).get(f"/games/{game_id}/"))
        assert f"/games/{game_id}/local/" in page
        assert (f"/games/{game_id}/live/" in page) == live


PAGES = ["", "local/", "live/", "record.json", "chat/", "watch/guess/", "join/guess/"]
ACTIONS = ["resign", "remove", "delete", "leave", "auto-turns", "guest", "rematch", "watch-link"]


def test_nobody_else_can_see_or_touch_a_game(game, cleo, client):
    stranger, before = client_of(cleo), load(game)
    form = {"confirmed": "yes", "seat": 0, "on": "yes", "name": "Eve"}
    for page in PAGES:
        assert stranger.get(f"/games/{game}/{page}").status_code == 404, page
        assert client.get(f"/games/{game}/{page}").status_code in (302, 404), page
    for action in ACTIONS:
        assert stranger.post(f"/games/{game}/{action}/", form).status_code == 404, action
    assert post_move(stranger, f"/games/{game}/local/", ROLL, 0).status_code == 404
    assert stranger.get(f"/games/{'9' * 30}/").status_code == 404
    assert load(game) == before


def test_the_seed_is_shown_only_at_the_end_and_its_hash_from_the_start(game, ana, bob):
    client, seed = client_of(ana), Game.objects.get().seed
    seating.set_link(game, ana, "watch_token", True)
    pages = ["", "local/", "live/", f"watch/{load(game).watch_token}/"]
    play(game, ana, ROLL)
    for page in pages:
        shown = text_of(client.get(f"/games/{game}/{page}"))
        assert seed not in shown
        assert load(game).seed_hash in shown
    assert client.get(f"/games/{game}/record.json").status_code == 403
    play(game, ana, resign(2), resign(0))
    assert all(seed in text_of(client.get(f"/games/{game}/{page}")) for page in ("", "check/"))
    record = client_of(bob).get(f"/games/{game}/record.json").json()
    assert (record["format"], record["seed"], record["moves"][0]["by"]) == (1, seed, "ANA")


def test_names_stay_text_on_every_page(ana):
    game = new_game(ana, "<i>&'\"%s{0}")
    play(game, ana, pass_to(1), ROLL)
    client = client_of(ana)
    pages = [client.get(url) for url in ("/games/", f"/games/{game}/", f"/games/{game}/local/")]
    pages.append(client.post(f"/games/{game}/resign/", {"seat": 1}))
    for page in pages:
        assert b"<i>&" not in page.content
        assert "<i>&'\"%s{0}" in text_of(page)


@pytest.mark.parametrize("mode", ["local", "live"])
def test_a_table_works_as_an_ordinary_form(game, ana, mode):
    url, client = f"/games/{game}/{mode}/", client_of(ana)
    assert post_move(client, url, ROLL, 0).url == url
    stale = post_move(client, url, ROLL, 0)
    assert stale.status_code == 409
    assert "The game had moved on" in text_of(stale)
    assert 'data-version="1"' in text_of(stale)
