"""Freezes what this checkout stores, for later releases to open:

RELEASE=1.3 pytest tests/releases/freeze.py
"""

import gzip
import json
import os
from pathlib import Path

import pytest
from django.contrib.auth.hashers import make_password
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.erasure import erase
from accounts.models import User
from chat import conversation
from circles import membership
from credits import ledger
from credits.models import Purchase
from games.models import Challenge, Game
from games.rules.design_json import as_text
from games.table import Actor, Mode
from tests.casual.steps import play_out
from tests.contests.steps import made_by, take
from tests.credits.conftest import paypal, shop  # noqa: F401
from tests.credits.shopping import Buyer, deliver
from tests.events.steps import hold
from tests.games.playing import ROLL, choose, client_of, keep, load, new_game, pass_to, play, resign
from tests.guests.steps import open_table, sit_down, start
from tests.releases.seats import Seat, facts_of, play_on
from tests.reminders.phones import Phone, take_turn
from tests.sheets.steps import house, kept_by, short_sheet
from tests.support import PASSWORD
from tests.support.push_service import PushService
from yams_site.backups.writing import write_backup


def games_at_a_table(alice, bob, carol):
    def seat(name, user, game_id):
        return Seat(name, client_of(user), f"/games/{game_id}/local/", game_id)

    finished = seat("finished Yams", alice, new_game(alice, bob))
    play_on(finished)
    parked = seat("Yams with a parked turn", alice, new_game(alice, bob, "Zoë"))
    play_on(parked, until=near_the_end)
    play_on(parked, until=lambda table: table.turn == 0 and not facts_of(table)["rolls"])
    play(parked.game_id, alice, ROLL, keep(0, 3), ROLL, pass_to(1))
    play(parked.game_id, bob, ROLL, keep(1), choose(first_open_box(parked)))
    for number, (author, text) in enumerate([(alice, '"Ça va ?" \\ 🍋'), (bob, "<b>Bine</b>")]):
        conversation.post(parked.game_id, Actor(Mode.LIVE, author.pk), f"line-{number}", text)
    client_of(alice).post(f"/games/{parked.game_id}/chat/2/report/")

    with_bot = seat("Yams on a bot's turn", bob, new_game(bob, "@bot:normal", auto_turns=True))
    play_on(with_bot, until=lambda table: near_the_end(table) and table.bot_to_move)
    resigned = seat("Yams ended by resigning", bob, new_game(alice, bob, live_only=True))
    play(resigned.game_id, alice, ROLL, resign(0))
    abandoned = seat("Yams with a deleted account", alice, new_game(alice, bob, carol))
    play_on(abandoned, until=near_the_end)
    play(abandoned.game_id, carol, resign(2))
    erase(carol)

    finished_bones = seat("finished Bones", alice, new_game(alice, bob, kind="bones"))
    play_on(finished_bones)
    bones = seat("open Bones", bob, new_game(bob, alice, kind="bones"))
    play_on(bones, until=near_the_end)
    waiting = seat("Junior with an open seat", alice, new_game(alice, "@open", kind="junior"))
    client_of(alice).post(f"/games/{new_game(alice, bob)}/delete/", {"confirmed": "yes"})
    return [finished, parked, with_bot, resigned, abandoned, finished_bones, bones, waiting]


def games_of_a_family(alice, bob):
    membership.join(membership.create(alice, "Les Popescu").join_token, bob)
    with PushService() as service:
        Phone(service, alice)
    game = new_game(alice, bob, kind="quick", auto_turns=True)
    while not (table := load(game)).over:
        take_turn(game, (alice, bob)[table.turn])
    rated = Seat("Quick Yams in a circle", client_of(bob), f"/games/{game}/live/", game)

    game = new_game(alice, "Zoë", kind="quick", together=5, clock=172_800)
    together = Seat("all at once, with a clock", client_of(alice), f"/games/{game}/local/", game)
    play_on(together, until=near_the_end)

    game = open_table(alice)
    guest = Seat("a guest on their own phone", sit_down(game, "Gran"), f"/games/{game}/live/", game)
    client_of(alice).post(reverse("arrange_table", args=[game]), {"bot": "medium"})
    start(game, alice)
    play(game, alice, resign(0))
    play_on(guest, until=lambda table: table.position.sheets[1].boxes_left <= 3)
    return [rated, together, guest]


def games_on_a_house_sheet(alice, bob):
    kept_by(alice, sheet := short_sheet())
    seats = []
    for name in ("finished house sheet", "open house sheet"):
        game = new_game(alice, bob, sheet=sheet)
        seats.append(Seat(name, client_of(alice), f"/games/{game}/local/", game))
        play_as_named(seats[-1])
    return seats, {"ALICE": [as_text(sheet)]}


def an_event_in_its_last_round(host):
    event = hold(host, rounds=2, minutes=240)
    gran, joe = event.start("Gran", "Joe")
    event.play(gran), event.play(joe, pick=min), event.press("start")
    event.play(gran), event.play(joe, turns=2)
    seat = Seat("the last round of an event", joe, f"{event.url}play/", event.table(joe).id)
    return seat, {"host": host.username, "url": event.url, "standings": event.standings()}


def a_challenge_with_two_answers():
    link, _ = made_by(Client())
    play_out(take(link, "Bo")[1])
    client, table = take(link, "Cleo")
    play_out(table, turns=2)
    totals = {entry.name: entry.total for entry in Challenge.objects.get().contest.entries.all()}
    seat = Seat("open challenge", client, f"{link}play/", table.id)
    return seat, {"url": link, "totals": {name: totals[name] for name in ("Ana", "Bo")}}


def near_the_end(table):
    """Games are frozen late, so that playing them out is quick."""
    if hasattr(table.position, "sheets"):
        return table.position.sheets[0].boxes_left <= 3
    return max(table.rules.totals(table.position)) >= 700


def play_as_named(seat):
    play_on(seat, until=lambda table: "finished" not in seat.name and near_the_end(table))


def first_open_box(seat):
    table = seat.store.load()
    return table.rules.open_boxes(table.position.sheets[table.turn].scores)[0]


def games_without_an_account(alice):
    seats = []
    for name, client, url, fields in [
        ("finished Lemon Dice", Client(), "/lemon/", {"bots": "1"}),
        ("open Lemon Dice", Client(), "/lemon/", {"players": "Mei, Lin"}),
        ("open Bones without an account", Client(), "/bones/", {"bots": "1"}),
        ("finished daily", client_of(alice), "/lemon/daily/", {}),
        ("open daily", Client(), "/lemon/daily/", {}),
        ("open daily of Quick Yams", Client(), "/quick/daily/", {}),
        ("score pad", Client(), "/pad/", {"game": "quick", "players": "Ana"}),
        ("pad on a house sheet", Client(), "/pad/", house(short_sheet()) | {"players": "Ana"}),
    ]:
        client.get(url)
        assert client.post(url, fields).status_code == 302
        seats.append(Seat(name, client, url, Game.objects.latest("pk").pk))
        play_as_named(seats[-1])
    for name in ("finished demo", "open demo"):
        seats.append(Seat(name, Client(), "/demo/", None))
        seats[-1].client.get("/demo/")
        play_as_named(seats[-1])
    return seats


def a_purchase_in_each_state(buyer, leaver):
    held = leaver.order().approve()
    held.capture_status = "PENDING"
    leaver.come_back(held)
    erase(leaver.user)
    held.capture_status = "COMPLETED"
    deliver(held.capture_event())
    buyer.buy(20)
    assert deliver(buyer.buy(40).refund("1.00")) == 200
    buyer.read(buyer.order().cancel_url)
    for name, value in [
        ("refusal", "TRANSACTION_REFUSED"),
        ("refusal", "ORDER_EXPIRED"),
        ("capture_amount", {"currency_code": "USD", "value": "0.05"}),
        ("capture_status", "PENDING"),
    ]:
        order = buyer.order().approve()
        setattr(order, name, value)
        buyer.come_back(order)
    buyer.order(100)
    assert set(Purchase.objects.values_list("state", flat=True)) == set(Purchase.State)


def described(seat):
    table = seat.store.load()
    return {
        "name": seat.name,
        "url": seat.url,
        "id": seat.game_id,
        "cookies": {name: cookie.value for name, cookie in seat.client.cookies.items()},
        "facts": facts_of(table),
        "record": seat.store.record().to_json(),
    }


@pytest.mark.usefixtures("shop")
def test_freeze(make_user, paypal, settings, tmp_path):  # noqa: F811
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    alice, bob = make_user("ALICE", name="Alice 美咲 🎲"), make_user("BOB")
    carol, dan = make_user("CAROL"), make_user("DAN", is_staff=True, is_superuser=True)
    User.objects.update(password=make_password(PASSWORD))
    for user in (alice, bob, carol, dan):
        user.refresh_from_db()
    client_of(alice).post("/games/mail/", {"wanted": "yes"})
    client_of(alice).post("/games/block/", {"username": "DAN"})
    a_purchase_in_each_state(Buyer(bob, paypal), Buyer(make_user("EVE"), paypal))
    seats = games_of_a_family(alice, bob) + games_at_a_table(alice, bob, carol)
    on_house_sheet, sheets = games_on_a_house_sheet(alice, bob)
    in_event, event = an_event_in_its_last_round(alice)
    in_challenge, challenge = a_challenge_with_two_answers()
    seats += [*games_without_an_account(alice), *on_house_sheet, in_event, in_challenge]

    folder = Path(__file__).parent / os.environ["RELEASE"]
    folder.mkdir()
    facts = {
        "frozen_at": timezone.now().isoformat(),
        "secret_key": settings.SECRET_KEY,
        "balances": {user.username: ledger.balance(user) for user in (alice, bob, dan)},
        "purchases": dict(Purchase.objects.values_list("order_id", "state")),
        "sheets": sheets,
        "event": event,
        "challenge": challenge,
        "games": [described(seat) for seat in seats],
    }
    (folder / "facts.json.gz").write_bytes(gzip.compress(json.dumps(facts).encode()))
    with (folder / "backup.gz").open("wb") as backup:
        write_backup(backup)
    connection.cursor().execute("VACUUM INTO %s", [str(copy := tmp_path / "copy")])
    (folder / "yams.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes()))
