import pytest

from credits import ledger
from credits.audit import find_faults
from games import limits
from games.models import Game
from games.seats import blocks
from tests.games.playing import at_once, client_of, load, new_game, text_of


def create(user, *players, **fields):
    return client_of(user).post("/games/", {"game": "yams", "players": players, **fields})


def test_one_post_creates_a_game_and_charges_the_owner_alone(ana, bob):
    response = create(ana, "BOB", " Zoë ,美咲", "bob")
    game = Game.objects.get()
    assert response.url == f"/games/{game.pk}/"
    assert [(seat.name, seat.kind) for seat in load(game.pk).seats] == [
        ("ANA", "user"),
        ("BOB", "user"),
        ("Zoë", "guest"),
        ("美咲", "guest"),
        ("bob", "guest"),
    ]
    assert (ledger.balance(ana), ledger.balance(bob)) == (45, 50)
    assert find_faults() == []


def test_bots_and_open_seats_cost_what_any_seat_does(ana):
    create(ana, "@bot:strong, @BOT:easy, @open, @open")
    seats = load(Game.objects.get().pk).seats
    assert [(seat.kind, seat.level) for seat in seats[1:3]] == [("bot", "strong"), ("bot", "easy")]
    assert seats[1].name != seats[2].name
    assert ledger.balance(ana) == 45


@pytest.mark.parametrize(
    ("players", "message"),
    [
        ("", "Add another player"),
        ("NOBODY", "No user is called NOBODY. Check the spelling, or type “Nobody” for a guest."),
        ("123", "type “123.” for a guest"),
        ("ANA", "You already have a seat"),
        ("BOB, BOB", "BOB is there twice"),
        ("Zoë, zoe\u0308", "as in “Zoë 2”"),
        ("a,b,c,d,e,f,g,h", "Yams seats 8 players, you included. Remove 1."),
        ("x" * 21, "at most 20 characters"),
        ("@bob", "@open, @bot:beginner, @bot:easy, @bot:medium, @bot:normal, @bot:strong"),
        ("@bot:perfect", "cannot start with @"),
        ("a\0b", "invisible characters"),
        ("\u200b", "invisible characters"),
        ("\u202eboB", "invisible characters"),
    ],
)
def test_a_fault_says_what_to_type_instead_and_costs_nothing(ana, bob, players, message):
    assert message in text_of(create(ana, players))
    assert not Game.objects.exists()
    assert ledger.balance(ana) == 50


def test_bones_is_for_two_and_no_other_game_is_sold(ana):
    assert "Bones seats 2 players" in text_of(create(ana, "Bo, Al", game="bones"))
    assert "Choose Yams, Quick Yams, Bones, American" in text_of(create(ana, "Bo", game="lemon"))
    create(ana, "Bo", game="bones")
    assert (Game.objects.get().kind, ledger.balance(ana)) == ("bones", 48)


def test_an_account_never_verified_cannot_be_invited(ana, make_user):
    make_user("NEW", verified_at=None, temporary_password_expires_at="2100-01-01T00:00Z")
    assert "No user is called NEW" in text_of(create(ana, "NEW"))


def test_a_blocked_user_cannot_invite(ana, bob):
    blocks.block(bob, ana)
    assert "BOB cannot be invited" in text_of(create(ana, "BOB"))
    client_of(bob).post("/games/block/", {"username": "ANA", "undo": "yes"})
    assert create(ana, "BOB").status_code == 302


def test_the_form_shows_who_is_who_and_the_cost_before_anything_is_spent(ana, bob, cleo):
    names = "BOB, Zoë, cleo"
    for response in (
        create(ana, names, preview="yes"),
        create(ana, "BOB, Zoë", add="cleo"),
        client_of(ana).get("/games/lineup/", {"players": names}),
    ):
        page = text_of(response)
        assert (page.count(">invited user<"), page.count(">guest<")) == (1, 2)
        assert "Cost: 4 credits" in page
        assert "Invite the user CLEO instead" in page
    assert not Game.objects.exists()


def test_too_few_credits_says_how_many_keeps_the_form_and_says_where_to_get_more(make_user):
    page = text_of(create(make_user("POOR", credits=2), "Bob, Zoë", live_only="on"))
    assert "needs 3 credits, and you have 2" in page
    assert 'value="Bob, Zoë"' in page
    assert 'id="id_live_only" checked' in page
    assert "Ask whoever runs this site for more credits" in page
    assert not Game.objects.exists()


@pytest.mark.postgres_too
def test_a_double_click_makes_one_game(ana, transactional_db):
    client = client_of(ana)
    form = {"players": "Bob", "key": "k"}
    responses = at_once(*[lambda: client.post("/games/", form)] * 4)
    assert {response.url for response in responses} == {f"/games/{Game.objects.get().pk}/"}
    assert ledger.balance(ana) == 48


def test_an_old_form_sent_with_other_names_is_another_game(ana):
    assert create(ana, "Bob", key="k").url != create(ana, "Al", key="k").url


@pytest.mark.postgres_too
def test_racing_requests_never_overdraw(make_user, transactional_db):
    owner = make_user("OWNER", credits=5)
    at_once(*[lambda: new_game(owner, "Bob")] * 6)
    assert (Game.objects.count(), ledger.balance(owner)) == (2, 1)


def test_games_an_hour_are_limited(ana, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_PER_HOUR", 2)
    new_game(ana, "Bo"), new_game(ana, "Bo")
    assert "2 games in the past hour" in text_of(create(ana, "Bo"))
    Game.objects.update(created_at="2020-01-01T00:00Z")
    assert create(ana, "Bo").status_code == 302


def test_unanswered_invitations_are_limited_without_one_sender_using_them_all(
    ana, bob, cleo, make_user, monkeypatch
):
    monkeypatch.setattr(limits, "UNANSWERED_INVITATIONS_FROM_ONE", 1)
    monkeypatch.setattr(limits, "UNANSWERED_INVITATIONS", 2)
    first = new_game(ana, bob)
    assert "too many unanswered" in text_of(create(ana, "BOB"))
    new_game(cleo, bob)
    assert "too many unanswered" in text_of(create(make_user("DAN"), "BOB"))
    client_of(bob).get(f"/games/{first}/")
    assert create(ana, "BOB").status_code == 302
