"""The score pad through its forms."""

import io
import json
import secrets

import pytest
from django.core.management import call_command
from django.test import Client

from games import personal_data
from games.casual.tidying import clear_idle
from games.models import Game, Move, Player, Tally
from tests.casual.steps import AS_SCRIPT, names, say_mine, shown, start
from tests.games.playing import wait

pytestmark = pytest.mark.django_db

PAD = "/pad/"


def send(client, move, options=None, **fields):
    form = {"move": json.dumps(move), "id": secrets.token_hex(8), **fields}
    return client.post(PAD, form, **(options or {}))


def write(client, box, points, seat=0, **fields):
    return send(client, {"move": "write", "seat": seat, "box": box, "points": points}, **fields)


def totals(client):
    table = shown(client, PAD)
    return table.rules.totals(table.position)


def all_but_the_last_box(client, game="lemon"):
    table = start(client, PAD, game=game, players="Ana")
    for box in table.rules.boxes[:-1]:
        assert write(client, box, 0).status_code == 302
    return table


def test_boxes_are_written_corrected_and_rubbed_out_in_any_order(client):
    start(client, PAD, game="yams", players="Ana, Bob")
    write(client, "any:K4", 62, seat=1), write(client, "first:YM", 210), write(client, "any:N2", 4)
    assert totals(client) == (214, 62)
    write(client, "any:K4", 74, seat=1), write(client, "first:YM", None)
    assert totals(client) == (4, 74)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("move", "status", "why"),
    [
        ({"box": "any:K4", "points": 12}, 409, "No dice pay that"),
        ({"box": "ordered:N2", "points": 2}, 409, "not open"),
        ({"box": "any:N1", "points": True}, 400, "whole number"),
        ({"box": "any:N1"}, 400, "whole number"),
        ({"box": "any:N1", "points": 1, "seat": -1}, 409, "no such seat"),
        ({"move": "roll"}, 400, "no such move"),
    ],
)
def test_a_bad_move_is_refused_by_name(client, move, status, why):
    start(client, PAD, game="yams", players="Ana")
    answer = send(client, {"move": "write", "seat": 0, **move})
    assert (answer.status_code, why in answer.context["problem"]) == (status, True)
    assert not Move.objects.exists()


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"game": "chess", "players": "Ana, Bob"}, "Yams, Quick Yams, Lemon Dice"),
        ({"game": "bones", "players": "Ana"}, "Bones needs two players"),
        ({"game": "quick", "players": " "}, "at least one"),
        ({"game": "lemon", "players": "A, B, C, D, E"}, "seats 4"),
        ({"game": "yams", "players": ["Ana", "ana"]}, "there twice"),
    ],
)
def test_a_bad_start_form_names_the_cause(client, fields, why):
    answer = client.post(PAD, fields)
    assert (answer.status_code, why in answer.context["problem"]) == (400, True)


def test_a_tap_sent_twice_counts_once_even_after_a_correction(client):
    start(client, PAD, game="lemon", players="Ana")
    write(client, "chance", 20, id="first"), write(client, "chance", 21)
    assert write(client, "chance", 20, id="first", options=AS_SCRIPT).json()["problem"] == ""
    assert totals(client) == (21,)


def test_the_last_box_is_asked_about_and_the_game_counts_nowhere(client, make_user):
    client.force_login(make_user("ANA"))
    all_but_the_last_box(client)
    assert "Write the last box?" in write(client, "five-kind", 50).text
    assert write(client, "five-kind", 50, options=AS_SCRIPT).status_code == 409
    assert not shown(client, PAD).over
    write(client, "five-kind", 50, confirmed="yes")
    assert "Your score: 50" in client.get(PAD).text
    assert not Tally.objects.exists()
    assert not Player.objects.filter(played__gt=0).exists()
    assert shown(client, "/lemon/") is None
    assert names(start(client, PAD, again="yes")) == ["Ana"]


def test_someone_who_leaves_keeps_their_total_and_cannot_win(client):
    start(client, PAD, game="quick", players="Ana, Bob")
    write(client, "any:YM", 130)
    assert "Is Ana leaving" in send(client, {"move": "resign", "seat": 0}).text
    send(client, {"move": "resign", "seat": 0}, confirmed="yes")
    assert "Bob won!" in client.get(PAD).text
    assert totals(client) == (130, 0)


def test_a_new_pad_replaces_only_a_blank_one_and_strangers_reach_none(client):
    first = start(client, PAD, game="quick", players="Ana")
    write(client, "any:N1", 3)
    blank = start(client, PAD, game="lemon", players="Bob")
    second = start(client, PAD, game="quick", players="Bob")
    assert sorted(game.pk for game in Game.objects.all()) == [first.id, second.id]
    assert write(client, "ones", 3, pad=blank.id).status_code == 409
    stranger = Client()
    assert write(stranger, "any:N1", 3, pad=second.id).status_code == 409
    assert stranger.post(PAD, {"pad": first.id, "name": "Eve"}).status_code == 409
    assert stranger.get(PAD, {"pad": first.id}).status_code == 409
    for address in (f"{second.url}record.json", f"/pad/{first.id}.csv"):
        assert stranger.get(address).status_code == 404
    assert "Ana" not in stranger.get("/pad/earlier/").text + stranger.get("/pad/earlier.csv").text
    assert totals(client) == (0,)


def test_without_scripts_a_tap_on_a_box_shows_its_values(client):
    start(client, PAD, game="yams", players="Ana, Bob")
    page = client.get(PAD, {"box": "1:first:SH"}).text
    assert """value='{"move":"write","seat":1,"box":"first:SH","points":80}'""" in page
    assert '"move":"write"' not in client.get(PAD, {"box": "1:ordered:SH"}).text


def test_the_record_has_no_seed_and_the_other_pages_say_why_not(client, tmp_path):
    table = all_but_the_last_box(client, "quick")
    write(client, "any:N6", 24), write(client, "any:HV", 30, confirmed="yes")
    record = client.get(f"{table.url}record.json").json()
    assert record.keys() == {"format", "options", "game", "seats", "moves"}
    (file := tmp_path / "pad.json").write_text(json.dumps(record))
    call_command("replay", file, stdout=(out := io.StringIO()))
    call_command("review", file, stdout=out)
    replayed, reviewed = map(json.loads, out.getvalue().splitlines())
    assert replayed == {"over": True, "turn": None, "totals": [24], "winners": [0]}
    assert "real dice" in reviewed["unreviewed"]
    for page in ("replay", "review", "check"):
        assert "did not see these dice" in client.get(f"{table.url}{page}/").text
    assert "real dice" in client.post(f"{table.url}hint/").text
    assert client.get(table.url).url == f"{PAD}?pad={table.id}"


def test_an_account_can_take_a_pad_over_and_download_it(client, make_user):
    start(client, PAD, game="quick", players="Ana")
    write(client, "any:N1", 3)
    client.force_login(ana := make_user("ANA"))
    assert "A game of Quick Yams under way" in client.get(PAD).text
    say_mine(client, "yes")
    (game,) = personal_data.export(ana)["games"]
    assert (game["options"], game["moves"][0]["points"]) == ({"real_dice": True}, 3)
    assert "seed" not in game


def test_an_idle_pad_is_cleared_unless_an_account_keeps_it(client, make_user):
    wait(start(client, PAD, game="quick", players="Ana").id, days=91)
    (user := Client()).force_login(make_user("ANA"))
    kept = all_but_the_last_box(user)
    write(user, "five-kind", 50, confirmed="yes")
    wait(kept.id, days=400)
    assert (clear_idle(), Game.objects.get().pk) == (1, kept.id)


def test_a_script_is_told_what_became_of_an_entry_for_an_earlier_pad(client):
    finished = all_but_the_last_box(client)
    write(client, "five-kind", 50, confirmed="yes", id="last")
    dropped = start(client, PAD, game="quick", players="Bob")
    start(client, PAD, game="yams", players="Cy")

    def problem(pad, points, **fields):
        answer = write(client, "five-kind", points, pad=pad, options=AS_SCRIPT, **fields)
        return answer.json()["problem"]

    assert problem(finished.id, 50, id="last") == problem(finished.id, 50) == ""
    assert problem(finished.id, 7) == "No dice pay that in this box."
    assert problem(dropped.id, 0) == problem("x", 0) == "That game is no longer here."


def test_play_again_on_an_older_pad_seats_its_own_players_once(client):
    finished = all_but_the_last_box(client)
    write(client, "five-kind", 50, confirmed="yes")
    assert client.get(PAD, {"play": ""}).url == "/pad/new/"
    start(client, PAD, game="quick", players="Bob")
    write(client, "any:N1", 3)
    form = {"again": "yes", "pad": finished.id}
    first, second = (client.post(PAD, form, **AS_SCRIPT).json()["pad"] for _try in range(2))
    again = shown(client, PAD)
    assert (again.game, names(again), first, second) == ("lemon", ["Ana"], again.id, again.id)
    assert Game.objects.count() == 3
