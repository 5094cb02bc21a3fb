"""The form's three questions, answered with its buttons and no script."""

import re
from html.parser import HTMLParser

import pytest

from games.models import Game
from games.seats import blocks, ways_out
from games.table.catalogue import LISTINGS
from tests.games.playing import client_of, load, new_game, text_of


class Form(HTMLParser):
    """What a browser would send from the page, and a way to press its buttons."""

    def __init__(self, client, response=None):
        super().__init__()
        self.client, self.response = client, response or client.get("/games/")
        self.fields, self.buttons = {}, []
        found = re.search(r'<form id="new-game".*?</form>', self.response.text, re.DOTALL)
        self.feed(found[0] if found else "")
        self.text = " ".join(re.sub("<.*?>", " ", found[0]).split()) if found else ""

    def handle_starttag(self, tag, attributes):
        it = dict(attributes)
        if tag == "button":
            self.buttons.append((it.get("name"), it.get("value")))
        elif tag == "input" and (it.get("type") not in ("radio", "checkbox") or "checked" in it):
            self.fields.setdefault(it["name"], []).append(it.get("value", "on"))

    def press(self, name, value, **typed):
        assert (name, value) in self.buttons
        return Form(self.client, self.client.post("/games/", self.fields | typed | {name: value}))

    def add(self, text):
        return self.press("seat_typed", "yes", players=text)

    def create(self, **typed):
        assert self.client.post("/games/", self.fields | typed).status_code == 302
        return load(Game.objects.latest("pk").pk)


@pytest.fixture
def form(ana):
    return Form(client_of(ana))


def kinds(table):
    return [(seat.kind, seat.level or seat.name) for seat in table.seats[1:]]


def test_a_table_is_filled_without_a_comma_a_capital_or_an_at_sign(form, bob):
    form = form.add("Gran").add("bob").press("swap", "bob")
    form = form.press("add", "@bot:easy").press("add", "@open")
    assert form.fields["players"] == [""]
    assert "@" not in form.text
    assert not Game.objects.exists()
    assert kinds(form.create()) == [
        ("guest", "Gran"),
        ("user", "BOB"),
        ("bot", "easy"),
        ("open", ""),
    ]


def test_enter_adds_the_name_rather_than_spending_credits(form):
    assert form.buttons[0] == ("seat_typed", "yes")


def test_a_guest_typed_in_capitals_is_one_tap_from_a_seat(form):
    form = form.add("Zoë, GRAN")
    assert "No user is called GRAN" in form.text
    assert kinds(form.press("swap", "GRAN").create()) == [("guest", "Zoë"), ("guest", "Gran")]


def test_one_of_two_alike_is_removed_and_a_typed_name_is_not_lost(form):
    form = form.add("@open, Al, @open").press("remove", "@open", players="Bo")
    assert form.fields["seated"] == ["@open", "Al", "Bo"]


def test_a_chip_tapped_twice_seats_a_person_once_and_a_bot_twice(form):
    twice = {"seated": ["Al", "@bot:easy"], "add": ["Al", "@bot:easy"]}
    form = Form(form.client, form.client.post("/games/", twice))
    assert form.fields["seated"] == ["Al", "@bot:easy", "@bot:easy"]


def test_a_list_too_long_to_show_stays_in_the_field(form):
    names = ", ".join(f"n{number}" for number in range(500))
    form = form.add("Al").add(names)
    assert (form.fields["seated"], form.fields["players"]) == (["Al"], [names])
    assert "Remove 494" in form.text


def test_an_open_seat_ticks_live_only_once_and_the_owner_may_untick_it(form):
    form = form.add("Gran")
    assert "live_only" not in form.fields
    form = form.press("add", "@open")
    assert form.create().live_only
    del form.fields["live_only"]
    assert not form.press("add", "@open").create().live_only


def test_an_open_seat_typed_at_the_last_moment_is_live_only_too(form):
    assert form.create(players="@OPEN").live_only


def test_a_post_without_the_forms_own_fields_ticks_nothing(ana):
    client_of(ana).post("/games/", {"players": "@open"})
    assert not Game.objects.get().live_only


def test_the_last_choices_are_remembered(ana, bob):
    new_game(ana, "Old")
    new_game(ana, bob, "Zoë", "@bot:normal", auto_turns=True, live_only=True)
    new_game(bob, ana, kind="bones")
    table = Form(client_of(ana)).press("add", "BOB,Zoë,@bot:normal,").create()
    assert (table.game, table.auto_turns, table.live_only) == ("yams", True, True)
    assert kinds(table) == [("user", "BOB"), ("guest", "Zoë"), ("bot", "normal")]


def test_the_game_is_remembered_unless_a_link_names_another(ana):
    new_game(ana, "@open", kind="bones", live_only=True)
    client = client_of(ana)
    assert Form(client).fields["game"] == ["bones"]
    assert "live_only" not in Form(client).fields
    assert Form(client, client.get("/games/?game=")).fields["game"] == ["bones"]
    assert Form(client, client.get("/games/?game=yams")).fields["game"] == ["yams"]


def test_chips_offer_friends_and_ones_own_guests_only(ana, bob, cleo, make_user):
    dan = make_user("DAN")
    new_game(bob, ana, "Bob’s aunt")
    ways_out.leave(new_game(ana, "Zoë", cleo, dan), dan)
    blocks.block(cleo, ana)
    offered = [value for name, value in Form(client_of(ana)).buttons if name == "add"]
    assert [value for value in offered if not value.startswith("@")] == ["Zoë", "BOB", "Zoë,"]


@pytest.mark.parametrize(
    ("game", "players", "minutes"),
    [("yams", "A1a, Bo, Cy", 50), ("yams", "@bot:easy", 15), ("bones", "Bo", 10)],
)
def test_the_form_says_about_how_long_the_game_takes(form, game, players, minutes):
    assert (
        f"About {minutes} minutes" in form.press("preview", "yes", game=game, players=players).text
    )


@pytest.mark.parametrize("listing", [each for each in LISTINGS if each.in_my_games])
def test_each_game_offers_its_own_bots_and_options(form, listing):
    form = form.press("preview", "yes", game=listing.name)
    bots = [value for _, value in form.buttons if str(value).startswith("@bot:")]
    assert bots == [f"@bot:{level}" for level in listing.levels]
    is_hidden = 'id="how-auto-turns" class="check option" hidden' in text_of(form.response)
    assert is_hidden != listing.rules.hands_out_turns
    assert "Add another player" not in form.text
