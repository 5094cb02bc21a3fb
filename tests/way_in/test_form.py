"""What to play, with whom, Play: answered with the form's buttons and no script."""

import json
import re

import pytest
from django.test import Client

from credits import ledger
from games.models import Game
from games.seats import blocks, order, ways_out
from games.table.catalogue import CATALOGUE
from tests.accounts.steps import choose, log_in, mailed_password
from tests.casual.steps import finish, make, names, shown, start
from tests.games.playing import ROLL, client_of, new_game, text_of
from tests.guests.steps import open_table, sit_down
from tests.sheets.steps import house, latest_game, short_sheet
from tests.support import PASSWORD
from tests.way_in.steps import PLAY, Form

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def first_is_drawn(monkeypatch):
    monkeypatch.setattr(order, "choice", min)


@pytest.fixture
def visitor(client):
    return Form(client, "/")


@pytest.fixture
def user(ana):
    return Form(client_of(ana), "/")


def kinds(table):
    return [(seat.kind, seat.level or seat.name) for seat in table.seats[1:]]


class TestANewcomer:
    def test_one_press_starts_quick_yams_against_the_beginner(self, visitor):
        table = visitor.play()
        assert (visitor.path, kinds(table)) == ("/quick/", [("bot", "beginner")])

    @pytest.mark.parametrize("game", [name for name in CATALOGUE if name != "bones"])
    def test_any_game_is_played_alone_or_against_bots(self, visitor, game):
        assert names(visitor.play(**{"game": game, "with": "alone"})) == ["You"]
        table = visitor.open("/").choose("bot").play(level="medium", bots="2")
        assert (visitor.path, names(table)) == (f"/{game}/", ["You", "Mango", "Mango 2"])

    def test_a_sheet_of_their_own_is_played_and_then_offered_again(self, client):
        start(client, "/house/", **house(short_sheet()))
        assert Form(client, "/").play(**{"with": "alone"}).sheet == short_sheet()

    def test_bones_alone_offers_a_bot(self, visitor):
        visitor.press(PLAY, {"game": "bones", "with": "alone"})
        assert "Bones needs an opponent" in visitor.words
        assert kinds(shown(visitor.press("Play against a bot").client, "/bones/")) == [
            ("bot", "beginner")
        ]

    def test_a_level_or_a_number_that_the_next_game_lacks_gives_way(self, visitor):
        table = visitor.choose(level="perfect", bots="3").choose(game="yams").play()
        assert kinds(table) == [("bot", "strong")] * 3
        assert kinds(visitor.open("/").play(game="bones")) == [("bot", "perfect")]

    def test_people_round_one_device_are_asked_for_names_and_remembered(self, visitor):
        visitor.press(PLAY, {"game": "lemon", "with": "here"})
        assert not Game.objects.exists()
        assert names(visitor.add("Ana").play()) == ["Ana", "Player 2"]
        assert names(visitor.open("/").play(players="Bo, CY")) == ["Ana", "Bo", "CY"]
        assert visitor.open("/").listed == ["Ana", "Bo", "Cy"]

    def test_yams_for_several_needs_an_account_and_loses_no_name(self, visitor):
        visitor.choose("here", game="lemon").press(PLAY, {"game": "yams", "players": "Al, Bo"})
        assert "one of you needs an account" in visitor.words
        assert not Game.objects.exists()
        assert names(shown(visitor.press("Play Lemon Dice").client)) == ["Al", "Bo"]

    def test_logging_in_leads_back_to_the_same_choices(self, visitor, ana):
        visitor.press(PLAY, {"game": "french", "with": "phones"})
        (link,) = re.findall(r'class="button" href="(/accounts/login/.*?)"', visitor.page.text)
        visitor.open(link).press("Log in", {"login": "ANA", "password": PASSWORD})
        table = visitor.play()
        assert (table.game, table.is_lobby) == ("french", True)

    def test_games_finished_and_under_way_are_kept_on_signing_up(self, visitor):
        client = visitor.client
        playing = make(client, "/american/", visitor.play(game="american"), ROLL)
        visitor.open("/").play(game="junior")
        finished = finish(client, "/junior/")
        visitor.open("/junior/").follow("Sign up and keep this result")
        typed = {"username": "gran", "name": "Gran", "email": "gran@example.com", "terms": "on"}
        client.post(visitor.response.wsgi_request.get_full_path(), typed)
        log_in(client, "gran", mailed_password())
        choose(client)
        visitor.open("/junior/").press('name="mine" value="yes"')
        kept = Game.objects.filter(owner__username="GRAN").order_by("pk")
        assert [game.pk for game in kept] == [playing.id, finished.id]

    def test_a_game_under_way_is_lost_only_after_a_yes(self, visitor):
        table = make(visitor.client, "/quick/", visitor.play(), ROLL)
        assert "will be lost" in visitor.open("/").press(PLAY, {"level": "easy"}).words
        assert shown(visitor.client, "/quick/").id == table.id
        assert names(shown(visitor.press("yes").client, "/quick/")) == ["You", "Dot"]

    @pytest.mark.parametrize(
        ("fields", "cause"),
        [
            ({"with": "cats"}, "Choose whom to play with"),
            ({"with": "bot", "level": "wizard"}, "no such level"),
            ({"with": "bot", "bots": "8"}, "from 1 to 7 bots"),
            ({"with": "here", "game": "lemon", "first": "me"}, "“lot” or “listed”"),
            ({"with": "here", "game": "lemon", "players": "Al, @open"}, "cannot start with @"),
            ({"with": "phones", "lobby": "on", "players": "ANA"}, "needs an account"),
            ({"game": "chess"}, "Choose Quick Yams"),
        ],
    )
    def test_a_fault_is_named_and_starts_nothing(self, client, fields, cause):
        assert cause in text_of(client.post("/play/", fields))
        assert not Game.objects.exists()


class TestWithAnAccount:
    def test_bots_are_free_and_so_are_lemon_dice_and_bones_on_one_device(self, user, ana):
        assert kinds(user.play(game="yams")) == [("bot", "beginner")]
        assert names(user.open("/").choose("here", game="bones").play()) == ["Ana", "Player 2"]
        assert (user.path, ledger.balance(ana)) == ("/bones/", 50)

    def test_people_here_lead_straight_to_the_local_table(self, user, ana, bob):
        user.choose("here").add("Gran").add("bob").edit("swap", "bob").edit("add", "@bot:easy")
        assert "Cost: 4 credits" in user.words
        assert "@" not in user.words
        table = user.play()
        assert kinds(table) == [("guest", "Gran"), ("user", "BOB"), ("bot", "easy")]
        assert (table.options.together, table.live_only, table.first_player) == (0, False, "lot")
        assert (user.path, ledger.balance(ana)) == (f"{table.url}local/", 46)

    def test_nothing_is_spent_from_a_page_that_showed_no_cost(self, user):
        user.choose("here", game="lemon").press(PLAY, {"game": "yams", "players": "Al"})
        assert not Game.objects.exists()
        assert "Cost: 2 credits" in user.words

    def test_the_lot_is_drawn_unless_the_list_is_to_be_kept(self, user, monkeypatch):
        monkeypatch.setattr(order, "choice", max)
        for game in ("quick", "lemon"):
            user.open("/").choose("here", game=game)
            assert names(user.play(players="" if user.listed else "Al", first="lot"))[0] == "Al"
            assert names(user.open("/").play(first="listed"))[1] == "Al"
            assert names(user.open("/").play())[1] == "Al"

    @pytest.mark.parametrize(("game", "together"), [("quick", 1), ("yams", 1), ("bones", 0)])
    def test_phones_open_one_table_for_a_room_however_often_it_is_asked(self, user, game, together):
        table = user.play(**{"game": game, "with": "phones"})
        assert (table.is_lobby, table.live_only, table.auto_turns) == (True, True, True)
        assert (table.game, table.options.together) == (game, together)
        assert user.page.having("data-code")
        assert user.open("/").play().id == table.id

    def test_lemon_dice_on_phones_offers_quick_yams(self, user):
        user.press(PLAY, {"game": "lemon", "with": "phones"})
        assert "Lemon Dice stays on one device" in user.words
        assert user.press("Play Quick Yams").page.having("data-code")

    def test_someone_far_away_is_invited_with_no_code_unless_one_is_wanted(self, user, bob):
        table = user.choose("phones").add("BOB").play()
        assert (table.is_lobby, table.live_only, user.path) == (False, False, f"{table.url}live/")
        assert user.open("/").listed == []
        table = user.edit("add", "BOB").play(lobby="on")
        assert (table.is_lobby, table.live_only, table.seats[1].name) == (True, True, "BOB")

    def test_a_link_ticks_live_only_once_and_leads_to_the_link(self, user):
        assert user.choose("phones").edit("add", "@open").play().live_only
        assert user.page.having("data-link", "join")
        assert user.open("/").chosen("live_only") is None
        assert not user.edit("add", "@open").play(live_only="").live_only
        assert user.open("/").play(players="@OPEN", cost_shown="yes").live_only

    def test_each_company_keeps_its_own_last_choices(self, user, ana, bob):
        user.choose("phones", game="yams").play(together="5", clock="60")
        user.open("/").choose("here").add("Zoë, @bot:easy").play(clock="180")
        user.open("/").choose("bot").play(game="french", level="normal", bots="2")
        new_game(bob, ana, kind="bones")
        user.open("/games/")
        assert [*map(user.chosen, ("game", "with", "level"))] == ["french", "bot", "normal"]
        assert "More options Bots × 2" in user.words
        assert user.choose("here").listed == ["Zoë", "@bot:easy"]
        assert "More options 3 minutes" in user.words
        assert user.choose(game="lemon").listed == ["Zoë"]
        assert user.choose("phones", game="quick").listed == []
        assert "More options At your own pace · 1 minute" in user.words

    def test_an_address_chooses_the_game_and_suitable_company(self, user):
        user.play(game="bones")
        for address, chosen in (
            ("/games/", ["bones", "bot"]),
            ("/games/?game=yams", ["yams", "phones"]),
            ("/american/", ["american", "bot"]),
            ("/play/?game=lemon&with=here", ["lemon", "here"]),
            ("/play/?with=nonsense", ["bones", "bot"]),
        ):
            assert [*map(user.open(address).chosen, ("game", "with"))] == chosen


class TestTheListOfPlayers:
    @pytest.fixture
    def form(self, user):
        return user.choose("here")

    def test_enter_adds_the_name_rather_than_spending_credits(self, form):
        own = form.page.form_of(form.page.having("id", "play")[0])
        first = next(e for e in form.page.having("tag", "button") if e["form"] is own)
        assert first["name"] == "seat_typed"

    def test_a_guest_typed_in_capitals_is_one_tap_from_a_seat(self, form):
        assert "No user is called GRAN" in form.add("Zoë, GRAN").words
        assert kinds(form.edit("swap", "GRAN").play()) == [("guest", "Zoë"), ("guest", "Gran")]

    def test_one_of_two_alike_is_removed_and_a_typed_name_is_not_lost(self, form):
        form.add("@open, Al, @open").edit("remove", "@open", players="Bo")
        assert form.listed == ["@open", "Al", "Bo"]

    def test_a_chip_tapped_twice_seats_a_person_once_and_a_bot_twice(self, ana):
        twice = {"seated": ["Al", "@bot:easy"], "add": ["Al", "@bot:easy"]}
        form = client_of(ana).post("/games/", twice).context["form"]
        assert form.seated == ["Al", "@bot:easy", "@bot:easy"]

    def test_a_list_too_long_to_show_stays_in_the_field(self, form):
        many = ", ".join(f"n{number}" for number in range(500))
        assert "Remove 494" in form.add("Al").add(many).words
        assert (form.listed, form.value("players")) == (["Al"], many)

    def test_chips_offer_friends_and_ones_own_guests_only(self, ana, bob, cleo, make_user):
        dan = make_user("DAN")
        new_game(bob, ana, "Bob’s aunt")
        ways_out.leave(new_game(ana, "Zoë", cleo, dan), dan)
        blocks.block(cleo, ana)
        new_game(ana, "Al")
        for company, chips in (("here", ["Zoë", "BOB"]), ("phones", ["BOB"])):
            form = Form(client_of(ana), f"/play/?with={company}")
            offered = [e["value"] for e in form.page.having("name", "add")]
            assert [value for value in offered if not value.startswith("@")] == chips

    def test_many_guests_push_no_friend_out_of_the_invitations(self, ana, bob):
        new_game(ana, bob), new_game(ana, *"abcdefg")
        assert Form(client_of(ana), "/play/?with=phones").page.having("value", "BOB")

    @pytest.mark.parametrize(
        ("game", "players", "minutes"),
        [("yams", "A1a, Bo, Cy", 50), ("yams", "@bot:easy", 15), ("bones", "Bo", 10)],
    )
    def test_the_form_says_about_how_long_the_game_takes(self, form, game, players, minutes):
        assert f"About {minutes} minutes" in form.choose(game=game, players=players).words


def test_a_post_without_the_forms_own_fields_ticks_nothing_and_draws_no_lot(ana, monkeypatch):
    monkeypatch.setattr(order, "choice", max)
    client_of(ana).post("/games/", {"players": "@open"})
    made = Game.objects.values_list("kind", "live_only", "auto_turns", "together", "owner_seat")
    assert made.get() == ("yams", False, False, 0, 0)


class TestTheWaysBack:
    def ways(self, client, address="/"):
        return [e["href"] for e in Form(client, address).page.having("href") if is_way_back(e)]

    def test_the_home_page_leads_to_every_game_under_way_and_to_no_other(self, client, ana):
        assert self.ways(client) == []
        start(client, "/bones/"), start(client, "/junior/", bots=0), finish(client, "/junior/")
        lemon = make(client, "/lemon/", start(client), ROLL)
        client.post("/quick/daily/")
        daily = make(client, "/quick/daily/", shown(client, "/quick/daily/"), ROLL)
        assert self.ways(client) == [daily.url, lemon.url]
        assert client.get(daily.url).url == "/quick/daily/"
        assert self.ways(Client()) == []
        phone = sit_down(game := open_table(ana), "Gran")
        assert self.ways(phone) == [f"/games/{game}/live/"]

    @pytest.mark.parametrize(("game", "box"), [("quick", "any:N1"), ("bones", "R1")])
    def test_a_pad_with_an_entry_is_one_of_them(self, client, game, box):
        client.post("/pad/", {"game": game, "players": "Al, Bo"})
        entry = json.dumps({"move": "write", "seat": 0, "box": box, "points": 0})
        client.post("/pad/", {"move": entry, "id": "a"})
        assert self.ways(client) == [latest_game().get_absolute_url()]

    def test_a_users_free_games_are_in_my_games_too(self, ana):
        client, paid = client_of(ana), new_game(ana, "Zoë")
        free = make(client, "/quick/", start(client, "/quick/"), ROLL)
        assert self.ways(client_of(ana), "/games/") == [free.url]
        assert self.ways(client_of(ana)) == [free.url, f"/games/{paid}/local/"]


def is_way_back(link):
    return "way-back" in link.get("class", "")
