"""Players go by their names, and no two seats look alike."""

import re
from datetime import UTC, datetime

import pytest

from accounts.erasure import erase
from chat import conversation
from games.rules.sheets import YAMS
from games.table import Actor, Mode, Seat, SeatKind, Table, Venue
from games.table.seat_names import split_name
from tests.games.playing import client_of, finish_yams, load, new_game, text_of
from tests.table.scenes import play_turns
from tests.table.seeing import drawn


def user(username, name):
    return Seat(username, SeatKind.USER, 1, profile_name=name)


def names_of(*seats):
    since = datetime(2026, 1, 1, tzinfo=UTC)
    return Table("yams", Venue.MY_GAMES, YAMS.start(len(seats)), seats, "", since).names


@pytest.mark.parametrize(
    ("seats", "names"),
    [
        ((user("ANA_7", "Ana Pop"), Seat("Zoë")), ("Ana Pop", "Zoë")),
        ((Seat("Pip", SeatKind.BOT), Seat("Pip"), Seat("pip 2")), ("Pip", "Pip 2", "pip 2 2")),
        ((user("MARIA", "Maria"), user("MARIA_K", "maria")), ("Maria", "Maria_k")),
        ((Seat("Bob"), user("BOB", "Bob")), ("Bob", "Bob 2")),
        ((Seat("Bob"), Seat("\uff22ob")), ("Bob", "\uff22ob 2")),
        ((user("A", "x" * 80), user("B", "x" * 79)), ("x" * 19 + "…", "B")),
        ((Seat("", SeatKind.OPEN), Seat("", SeatKind.OPEN)), ("", "")),
    ],
)
def test_each_seat_has_a_name_of_its_own(seats, names):
    assert names_of(*seats) == names


@pytest.mark.parametrize(
    ("names", "first"),
    [
        (("Alexandra", "Alexandru", "Alexis"), ("Alexandr", "a")),
        (("Pip 2", "Pip"), ("Pip", " 2")),
        (("Pip", "Pip 2"), ("", "Pip")),
        (("Ana", "Andrei"), ("", "Ana")),
        (("عبد الله", "عبد الرحمن"), ("عبد ", "الله")),
        (("Maria\u0331", "Maria\u0332"), ("Mari", "a\u0331")),
    ],
)
def test_a_name_is_split_where_it_stops_being_like_another(names, first):
    assert split_name(names, 0) == first


def test_deleted_accounts_are_named_in_the_readers_language(ana, bob, cleo):
    game = new_game(ana, bob, cleo)
    play_turns(game, ana, 3)
    erase(bob), erase(cleo)
    table = load(game)
    assert table.names_in("fr") == ("Ana", "(supprimé)", "(supprimé) 2")
    assert table.names == ("Ana", "(deleted)", "(deleted) 2")
    assert "(deleted)" not in "".join(drawn(table, language="fr").values())
    for path in ("/games/", f"/games/{game}/"):
        html = text_of(client_of(ana).get(path, headers={"Accept-Language": "fr"}))
        assert ("(supprimé)" in html, "(deleted)" in html, ">(<" in html) == (True, False, False)


def test_the_chats_pages_use_names(ana, make_user):
    rose = make_user("RM_1948", name="Rose")
    game = new_game(ana, rose, kind="quick")
    conversation.post(game, Actor(Mode.LIVE, rose.pk), "key", "Hello")
    for page in ("chat/", "chat/1/report/"):
        assert "<b>Rose</b>" in text_of(client_of(ana).get(f"/games/{game}/{page}"))


@pytest.mark.slow
def test_a_name_written_from_the_right_is_set_apart_on_every_page(make_user, bob):
    noa = make_user("NOA", name="נועה")
    game = new_game(noa, "سمير", bob, kind="quick")
    conversation.post(game, Actor(Mode.LIVE, noa.pk), "key", "Hello")
    play_turns(game, noa, 4)
    ended = new_game(noa, "سمير", kind="quick")
    finish_yams(ended, noa)
    paths = ["/", "/games/", "/profile/", f"/games/{ended}/puzzles/"]
    paths += [f"/games/{game}/{page}" for page in ("", "live/", "local/", "chat/")]
    paths += [f"/games/{ended}/{page}" for page in ("", "live/", "replay/", "review/")]
    pages = {path: client_of(noa).get(path, follow=True) for path in paths}
    pages["report"] = client_of(bob).get(f"/games/{game}/chat/1/report/")
    set_apart = "\u2068.*?\u2069|<bdi.*?</bdi>|<[^>]*>"
    loose = {
        path: re.findall(".{0,20}(?:נועה|سمير).{0,20}", re.sub(set_apart, "", text_of(page)))
        for path, page in pages.items()
    }
    assert {path: found for path, found in loose.items() if found} == {}
    assert 'aria-hidden="true">س<' in text_of(pages["/games/"])
    record = client_of(noa).get(f"/games/{ended}/record.json").json()
    assert record["seats"][1]["name"] == "سمير"
