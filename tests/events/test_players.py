import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import Event
from tests.events.steps import totals_on
from tests.games.playing import ROLL, client_of, text_of


@pytest.mark.slow
def test_two_hundred_join_from_one_address_despite_slips_and_pages_ask_no_more_for_it(event):
    def queries(phone):
        with CaptureQueriesContext(connection) as made:
            event.page(phone), event.page()
        return len(made)

    join, gran = f"/join/{event.code}/", event.join("Gran")
    at_first = queries(gran)
    for number in range(199):
        phone = Client()
        if number % 3:
            assert phone.get("/join/BBBBBB/").status_code == 404
        assert phone.post(join, {"name": f"Player {number}"}).status_code == 302
    assert "This event is full: it has 200 players." in text_of(Client().post(join, {"name": "X"}))
    assert queries(gran) == at_first


def test_a_name_is_needed_and_is_not_anothers(event):
    gran, join = event.join("Gran"), f"/join/{event.code}/"
    assert "already called Gran" in text_of(Client().post(join, {"name": "GRAN"}))
    assert "Type your name" in text_of(Client().post(join, {"name": " "}))
    assert "too long" in text_of(Client().post(join, {"name": "x" * 21}))
    assert gran.post(join, {"name": "Gran again"}).url == event.url
    assert "Wait until two players have joined." in event.press("start")
    assert not event.row.round


def test_a_latecomer_waits_at_the_door_until_the_host_lets_them_in(event):
    event.start("Gran", "Joe")
    late = event.join("Late")
    assert "The host has to let you in" in event.page(late, "play/")
    assert "Late" not in totals_on(event.page())
    event.press("let-in", player=event.id_of("Late"))
    assert event.move(late, ROLL).status_code == 302


def test_the_host_sees_who_is_still_playing_and_how_far_they_are(event):
    gran, joe, _zoe = event.start("Gran", "Joe", "Zoë")
    event.play(gran), event.play(joe, turns=2)
    playing = event.page().partition('id="playing"')[2].partition("</ul>")[0]
    assert "Gran" not in playing
    assert playing.index("Joe") < playing.index("turn 3 of 6") < playing.index("not at the table")
    assert "Turn <b>3</b> of 6" in event.page(joe, "play/")


def test_the_host_can_play_too_and_is_taken_to_the_table(event):
    event.join("Ana")
    event.press("play-too")
    assert event.host.post(f"{event.url}start/").url == f"{event.url}play/"
    assert event.move(event.host, ROLL).status_code == 302
    assert [row["name"] for row in event.results()] == ["Ana", "Ana 2"]


def test_renaming_reaches_the_standings_and_the_players_own_table(event):
    rude, _joe = event.start("Rude", "Joe")
    event.table(rude)
    assert "already called Joe" in event.about("Rude", name="Joe")
    event.about("Rude", name="Rudi")
    assert event.table(rude).names == ("Rudi",)
    assert "Rude" not in event.page() + text_of(event.television()())


def test_someone_removed_by_mistake_can_ask_to_come_back_with_their_score(event):
    gran, _joe = event.start("Gran", "Joe")
    total = event.play(gran, turns=2)
    assert "Remove Gran?" in event.about("Gran", remove="yes")
    event.about("Gran", remove="yes", confirmed="yes")
    assert gran.get(f"{event.url}play/").status_code == 404
    assert event.standings() == [(1, "Joe", 0)]
    event.join("Gran", gran)
    assert event.standings() == [(1, "Joe", 0)]
    event.press("let-in", player=event.id_of("Gran"))
    event.close()
    assert event.standings() == [(1, "Gran", total), (2, "Joe", 0)]


def test_leaving_from_the_door_does_not_undo_a_removal(event):
    pest = event.join("Pest")
    event.about("Pest", remove="yes", confirmed="yes")
    event.join("Pest", pest).post(f"{event.url}leave/")
    assert "The host has to let you in" in event.page(event.join("Pest", pest))


def test_the_round_does_not_wait_for_someone_who_has_left(event):
    gran, joe = event.start("Gran", "Joe")
    event.play(gran)
    joe.post(f"{event.url}leave/", {"confirmed": "yes"})
    assert not event.row.is_in_round


@pytest.mark.parametrize("has_account", [False, True])
def test_whoever_is_blocked_loses_the_code_their_television_and_the_way_back(
    event, bob, has_account
):
    pest, code = event.join("Pest", client_of(bob) if has_account else None), event.code
    hosts_television, pests_television = event.television(), pest.post("/tv/", {"code": code}).url
    event.about("Pest", remove="block", confirmed="yes")
    assert Client().get(f"/join/{code}/").status_code == 404
    assert pest.get(pests_television).url == "/tv/"
    assert event.code in text_of(hosts_television())
    assert "You cannot join" in text_of(pest.post(f"/join/{event.code}/", {"name": "Nice"}))
    assert pest.post("/tv/", {"code": event.code}).status_code == 404


def test_a_new_code_shuts_out_the_old_one_and_its_televisions(event):
    gran, code, television = event.join("Gran"), event.code, event.television()
    event.press("code", confirmed="yes")
    assert Client().get(f"/join/{code}/").status_code == 404
    assert "no longer shown here" in text_of(television())
    assert gran.get(f"/join/{code}/").url == event.url


def test_a_player_moves_to_a_new_phone_once_with_their_sheet(event):
    old, joe = event.start("Gran", "Joe")
    total, new = event.play(old, turns=2), Client()
    link = event.link_to_move("Gran")
    assert "Are you Gran?" in text_of(new.get(link))
    assert "already has a place" in text_of(joe.post(link))
    assert Client().post("/tv/", {"code": link}).status_code == 404
    game = event.table(old).url
    assert new.post(link).url == event.url
    assert event.play(new, turns=0) == total
    assert old.get(f"{event.url}play/").status_code == old.get(f"{game}check/").status_code == 404
    assert Client().post(link).status_code == 404


def test_a_player_moves_to_a_phone_on_which_they_first_joined_again(event):
    event.start("Gran", "Joe")
    new = event.join("Gran again")
    event.press("let-in", player=event.id_of("Gran again"))
    event.play(new, turns=1)
    event.about("Gran again", remove="yes", confirmed="yes")
    new.post(event.link_to_move("Gran"))
    assert (event.table(new).names, event.table(new).version) == (("Gran",), 0)


def test_ending_early_keeps_the_standings_and_ending_before_the_start_keeps_nothing(event, ana):
    gran, _joe = event.start("Gran", "Joe")
    total, code = event.play(gran, turns=1), event.code
    event.press("end", confirmed="yes")
    assert event.standings()[0] == (1, "Gran", total)
    assert Client().get(f"/join/{code}/").status_code == 404
    assert gran.get(f"/join/{code}/").url == event.url
    other = client_of(ana).post("/events/").url
    client_of(ana).post(f"{other}end/", {"confirmed": "yes"})
    assert Event.objects.get() == event.row


def test_an_event_is_found_again_from_my_games_and_a_guests_home_page(event, bob):
    gran, user = event.join("Gran"), event.join("Bob", client_of(bob))
    link = f'href="{event.url}"'
    for phone, page in (gran, "/"), (user, "/games/"), (event.host, "/games/"):
        assert link in text_of(phone.get(page))
    assert link not in text_of(Client().get("/"))
    assert 'href="/events/"' in text_of(user.get("/games/"))
