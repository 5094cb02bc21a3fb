import pytest
from django.test import Client

from credits import ledger
from games.models import Game
from games.rules.sheets import READY_MADE
from games.sheets import keeping
from games.table.catalogue import CATALOGUE
from tests.casual.steps import finish, make, names, say_mine, shown, start, stats
from tests.games.playing import ROLL, client_of, new_game
from tests.sheets.steps import Tab, house, kept_by, latest_game, short_sheet
from tests.way_in.steps import PLAY, Form

pytestmark = pytest.mark.django_db

GAMES = ["quick", "lemon", "yams", "bones"]
CHOICES = [{"game": name} for name in READY_MADE] + [house(short_sheet())]
every_sheet = pytest.mark.parametrize("choice", CHOICES, ids=lambda choice: choice["game"])


@every_sheet
def test_my_games_makes_a_game_or_an_open_table_of_any_sheet(ana, choice):
    client = client_of(ana)
    for more in ({"players": "Zoë, @bot:easy", "together": 1}, {"lobby": "on"}):
        answer = client.post("/games/", choice | more, follow=True)
        game = latest_game()
        assert answer.wsgi_request.path.startswith(game.get_absolute_url())
        assert (game.kind, game.sheet) == (choice["game"], choice.get("sheet", ""))
        assert game.is_lobby == ("lobby" in more)
    assert ledger.balance(ana) == 47


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"game": "house"}, "needs its sheet"),
        ({"game": "house", "sheet": "{"}, "not valid JSON"),
        ({"game": "house", "sheet": '{"columns": []}'}, "The sheet, columns"),
        ({"game": "own-9"}, "has been deleted"),
        ({"game": "lemon"}, "Choose Yams, Quick Yams, Bones, American"),
    ],
)
def test_a_bad_sheet_makes_no_game_and_keeps_the_names(ana, fields, cause):
    page = client_of(ana).post("/games/", {**fields, "players": "Zoë"}).text
    assert cause in page
    assert 'value="Zoë"' in page
    assert not Game.objects.exists()


def test_a_sheet_that_was_sent_stays_chosen_while_the_form_is_mended(ana):
    tab = Tab(client_of(ana), "/games/")
    tab._show(tab.client.post("/games/", house(short_sheet())))
    tab.press(PLAY, {"players": "Zoë"}).press(PLAY)
    assert latest_game().design == short_sheet()


def test_one_form_sent_with_two_sheets_makes_two_games(ana):
    for points in (1, 1, 2):
        fields = {**house(short_sheet(points=points)), "players": "Zoë", "key": "k"}
        client_of(ana).post("/games/", fields)
    assert Game.objects.count() == 2


def test_one_tap_opens_one_table_for_each_sheet(ana):
    first, second = kept_by(ana), kept_by(ana, short_sheet("Other", 5))
    for key in (first, first, second):
        Tab(client_of(ana), f"/games/?game={key}").press(PLAY)
    assert [game.design.name for game in Game.objects.order_by("pk")] == ["Gran’s", "Other"]


def test_the_form_lists_own_sheets_then_drafts_then_the_ready_made(ana):
    older, newer = kept_by(ana), kept_by(ana, short_sheet("Other"))
    tab = Tab(client_of(ana), "/sheets/french/edit/").press("remove row_K3")
    assert tab.open("/games/").games == (
        [*GAMES, newer, older, "draft-french", *READY_MADE],
        "quick",
    )


def test_the_form_remembers_last_times_sheet_even_if_it_has_changed_or_gone(ana):
    def remembered():
        offered, chosen = Tab(client_of(ana), "/games/").games
        assert offered[0] == chosen
        return chosen

    new_game(ana, "Zoë", kind="balkan")
    assert remembered() == "balkan"
    kept = keeping.keep(ana, short_sheet())
    game = new_game(ana, "Zoë", sheet=short_sheet())
    assert remembered() == f"own-{kept.pk}"
    keeping.change(ana, kept.pk, short_sheet(points=5))
    assert remembered() == f"own-{kept.pk}"
    kept.delete()
    assert remembered() == f"game-{game}"
    Form(client_of(ana), "/games/").play()
    assert (latest_game().pk, latest_game().design) == (game + 1, short_sheet())


@pytest.mark.parametrize("game", [*CATALOGUE, "house"])
def test_every_game_is_played_alone_or_against_bots_with_no_account(client, game):
    sheet = house(short_sheet()) if game == "house" else {}
    table = start(client, f"/{game}/", bots=1, level="easy", **sheet)
    assert (table.game, names(table)) == (game, ["You", "Dot"])
    assert make(client, f"/{game}/", table, ROLL).version == 1
    tab = Tab(client, f"/games/{table.id}/").follow("New game")
    if game == "bones":
        assert "Add a second player" in client.post("/bones/", {"bots": 0}).text
        return
    tab.press(PLAY, {"with": "alone"}).press("yes")
    assert names(shown(client, f"/{game}/")) == ["You"]
    assert latest_game().sheet == sheet.get("sheet", "")


@pytest.mark.parametrize("bots", ["", "0", "1"])
def test_several_people_need_an_account_at_yams_and_the_sheets(client, bots):
    for url, sheet in (("/yams/", {}), ("/american/", {}), ("/house/", house(short_sheet()))):
        answer = client.post(url, {"players": "Ana, Bob", "bots": bots, **sheet})
        assert (answer.status_code, "needs an account" in answer.text) == (400, True)
    assert not Game.objects.exists()
    assert names(start(client, "/quick/", players=["Ana", ""], bots="0")) == ["Ana"]


def test_house_needs_a_sheet_and_names_the_fault_of_a_bad_one(client):
    assert client.get("/house/").url == "/sheets/"
    for fields, cause in (({}, "needs its sheet"), ({"sheet": "[]"}, "must be a JSON object")):
        answer = client.post("/house/", fields)
        assert (answer.status_code, cause in answer.text) == (400, True)


def test_another_sheet_replaces_a_game_that_has_no_move_yet(client):
    for points in (1, 1, 2):
        start(client, "/house/", bots=0, **house(short_sheet(points=points)))
    assert Game.objects.get().design == short_sheet(points=2)


def test_a_game_alone_is_not_won(client):
    start(client, bots=0)
    table = finish(client)
    assert stats(client) == ["1", "0", str(table.rules.totals(table.position)[0])]


def test_a_game_of_house_rules_is_kept_on_signing_up(ana):
    client = Client()
    table = make(client, "/house/", start(client, "/house/", **house(short_sheet())), ROLL)
    client.force_login(ana)
    assert "A game of Gran’s under way" in client.get("/house/").text
    say_mine(client, "yes")
    assert shown(client_of(ana), "/house/").id == table.id
    assert ledger.balance(ana) == 50
