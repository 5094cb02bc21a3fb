"""Who begins: a lot, the owner's order, and the next person in a rematch."""

import pytest

from credits import ledger
from games.seats import order, ways_out
from games.table import Actor, FirstPlayer, Mode, authority
from games.table.refusals import NotAllowed
from tests.casual import steps as casual
from tests.games.playing import (
    PASS,
    ROLL,
    choose,
    client_of,
    load,
    new_game,
    play,
    resign,
    text_of,
)
from tests.guests.steps import names, open_table, sit_down, start

BY_LOT = {"first_player": FirstPlayer.BY_LOT}


@pytest.fixture
def last_is_drawn(monkeypatch):
    monkeypatch.setattr(order, "choice", lambda among: among[-1])


def owner_of(game):
    table = load(game)
    return table.seats[table.owner_seat].name


def end(game, *users):
    """Everyone but the last resigns."""
    for user in users:
        play(game, user, resign(load(game).seat_of(user.pk)))
    return game


def rematch(game, user, **fields):
    client_of(user).post(f"/games/{game}/rematch/", fields)
    return load(game).rematch_id


def test_the_lot_can_fall_on_any_person_and_keeps_everyones_neighbours(ana, bob, settings):
    settings.FREE_PLAY = True
    orders = {tuple(names(new_game(ana, "Zoë", "@bot:easy", **BY_LOT))) for _ in range(30)}
    assert orders == {("ANA", "Zoë", "Dot"), ("Zoë", "Dot", "ANA")}


@pytest.mark.usefixtures("last_is_drawn")
class TestWhenAnotherBegins:
    @pytest.fixture
    def game(self, ana, bob):
        return new_game(ana, "Zoë", bob, **BY_LOT)

    def test_the_owner_keeps_the_owners_rights_and_the_first_seat_gets_none(self, game, ana, bob):
        assert (names(game), owner_of(game)) == (["BOB", "ANA", "Zoë"], "ANA")
        table = load(game)
        hers, his = (authority.viewer_of(table, Actor(Mode.LIVE, u.pk)) for u in (ana, bob))
        for may in (authority.is_host, authority.may_give_turns, authority.is_keeper):
            assert (may(table, hers), may(table, his)) == (True, False)
        assert (authority.may_leave(table, hers), authority.may_leave(table, his)) == (False, True)
        play(game, bob, ROLL, choose("any:N1"))
        with pytest.raises(NotAllowed):
            play(game, bob, PASS)
        assert "Ana hands out the turns" in text_of(client_of(bob).get(f"/games/{game}/live/"))
        assert "Waiting for you to pass the dice" in text_of(client_of(ana).get("/games/"))
        assert play(game, ana, PASS).turn == 1

    def test_the_owner_gets_the_refund(self, game, ana):
        assert ways_out.delete(game, ana)
        assert ledger.balance(ana) == 50

    def test_a_link_for_joining_names_the_owner(self, ana, client):
        table = load(new_game(ana, "@open", **BY_LOT))
        assert "Ana invites you" in client.get(f"{table.url}join/{table.join_token}/").text

    def test_guests_alone_are_still_offered_one_table(self, ana):
        game = new_game(ana, "Zoë", **BY_LOT)
        assert "Play live" not in client_of(ana).get(f"/games/{game}/").text

    @pytest.mark.parametrize("options", [{"kind": "bones"}, {"together": 1}])
    def test_no_lot_is_drawn_where_nobody_begins_by_their_seat(self, ana, options):
        assert names(new_game(ana, "Zoë", **BY_LOT, **options)) == ["ANA", "Zoë"]

    def test_an_open_table_draws_at_the_start_unless_its_owner_has_ordered_the_seats(self, ana):
        for arranging, seated in (
            ([], ["Pop", "ANA", "Gran"]),
            ([{"up": "guest:Gran"}], ["Gran", "ANA", "Pop"]),
            ([{"first": "listed"}], ["ANA", "Gran", "Pop"]),
            (
                [{"up": "guest:Gran"}, {"remove": "user:ANA"}, {"first": "?"}],
                ["Gran", "ANA", "Pop"],
            ),
        ):
            game = open_table(ana)
            sit_down(game, "Gran"), sit_down(game, "Pop")
            for fields in ({"first": "lot"}, *arranging):
                client_of(ana).post(f"/games/{game}/arrange/", fields)
            start(game, ana)
            assert (names(game), owner_of(game), load(game).is_lobby) == (seated, "ANA", False)


def test_no_bot_comes_first_at_an_open_table(ana):
    game = open_table(ana, players="Zoë, @bot:easy")
    for fields in ({"up": "guest:Zoë"}, *[{"up": "bot:Dot"}] * 2, {"remove": "guest:Zoë"}):
        client_of(ana).post(f"/games/{game}/arrange/", fields)
        assert names(game)[0] != "Dot"
    assert (names(game), owner_of(game)) == (["ANA", "Dot"], "ANA")


def test_each_rematch_is_begun_by_the_next_person_whoever_asks_for_it(ana, bob, cleo):
    game, seen = new_game(ana, bob, "@bot:easy", cleo), []
    for asker in (cleo, cleo, bob):
        page = client_of(asker).get(f"/games/{end(game, ana, bob, cleo)}/live/").text
        assert '<input type="hidden" name="first" value="next">' in page
        game = rematch(game, asker, first="next")
        seen.append((names(game), owner_of(game)))
    assert seen == [
        (["BOB", "Dot", "CLEO", "ANA"], "CLEO"),
        (["CLEO", "ANA", "BOB", "Dot"], "CLEO"),
        (["ANA", "BOB", "Dot", "CLEO"], "BOB"),
    ]


def test_a_rematch_that_gathers_its_players_keeps_its_order_and_its_owner(ana, bob):
    game = rematch(end(new_game(ana, bob, clock=30), ana), ana, first="next")
    assert (load(game).is_lobby, names(game), owner_of(game)) == (True, ["BOB", "ANA"], "ANA")
    assert "data-start" not in client_of(bob).get(f"/games/{game}/live/").text
    assert (load(game).is_lobby, names(game), owner_of(game)) == (False, ["BOB", "ANA"], "ANA")


def test_a_rematch_without_the_field_is_begun_by_whoever_asks(ana, bob, cleo):
    game = rematch(end(new_game(ana, bob, cleo), ana, bob), cleo)
    assert names(game) == ["CLEO", "ANA", "BOB"]


@pytest.mark.django_db
def test_play_again_moves_on_by_one_round_one_device(client):
    casual.start(client, players="Ana,Bob,Cy")
    casual.finish(client)
    again = casual.form_of(client.get(casual.LEMON), "again")
    assert casual.names(casual.start(client, **again)) == ["Bob", "Cy", "Ana"]


def test_a_game_with_only_bots_never_asks_live_or_local(ana):
    client = client_of(ana)
    page = client.post("/games/", {"players": "@bot:easy"}, follow=True)
    table = client.get(f"{page.wsgi_request.path}live/")
    assert "/live/" in page.text
    assert not any(words in page.text + table.text for words in ("/local/", "Play live"))
