"""Making, joining, running and leaving a circle, and who sees what."""

import json
import re

import pytest
from django.test import Client

from accounts import erasure
from accounts.export import json_about
from circles import limits, membership
from circles.models import Circle, RatingChange, Score
from games.models import Game
from games.seats import blocks, lobbies
from games.table.catalogue import CATALOGUE
from tests.circles.steps import chips, page, short_game, standings, whole_game
from tests.games.playing import client_of, load, new_game, text_of
from tests.guests.steps import open_table
from tests.sheets.steps import Tab

YES = {"confirmed": "yes"}


def post(user, circle, path, form=YES):
    return client_of(user).post(f"/circles/{circle.pk}/members/{path}", form, follow=True)


def link(circle):
    circle.refresh_from_db()
    return f"/circles/join/{circle.join_token}/"


def members(circle):
    return set(circle.memberships.values_list("user__username", flat=True))


def test_a_circle_is_made_once_and_joined_by_its_link(ana, bob):
    for _tap in range(2):
        made = client_of(ana).post("/circles/", {"name": " <b>Pops</b> "}, follow=True)
    circle = Circle.objects.get()
    assert "&lt;b&gt;Pops&lt;/b&gt;" in made.content.decode()
    assert link(circle) in text_of(made)
    assert f"login/?next={link(circle)}" in text_of(Client().post(link(circle)))
    assert "Join the circle" in text_of(client_of(bob).get(link(circle)))
    assert members(circle) == {"ANA"}
    for _tap in range(2):
        assert client_of(bob).post(link(circle)).url == circle.get_absolute_url()
    assert members(circle) == {"ANA", "BOB"}
    assert "2 members" in text_of(client_of(bob).get("/circles/"))
    assert circle.join_token not in page(bob, circle, "members/")


@pytest.mark.parametrize(
    ("name", "fault"),
    [(" ", "Give the circle a name"), ("x" * 41, "at most 40"), ("a\0b", "invisible characters")],
)
def test_a_bad_name_is_explained(family, ana, name, fault):
    assert fault in text_of(client_of(ana).post("/circles/", {"name": name}))
    assert fault in text_of(post(ana, family, "", {"name": name}))
    assert Circle.objects.get().name == "The Pops"


def test_only_members_see_a_circle(family, bob, make_user):
    stranger, url = client_of(make_user("DAN")), family.get_absolute_url()
    for path in ("", "members/"):
        assert stranger.get(url + path).status_code == 404
        assert "/login/" in Client().get(url + path).url
    for path in ("", "link/", "leave/", f"{bob.pk}/remove/", f"{bob.pk}/hand-over/"):
        assert stranger.post(f"{url}members/{path}", {"name": "Mine", **YES}).status_code == 404
    assert "The Pops" not in text_of(stranger.get("/circles/"))


def test_only_the_owner_runs_it(family, ana, bob, cleo):
    before = list(Circle.objects.values())
    for path in ("", "link/", f"{cleo.pk}/remove/", f"{cleo.pk}/hand-over/"):
        answer = post(bob, family, path, {"name": "Mine", **YES})
        assert "Only the member in charge" in text_of(answer)
    assert "not among" in text_of(post(ana, family, f"{ana.pk}/remove/"))
    assert (list(Circle.objects.values()), len(members(family))) == (before, 3)


def test_the_owner_renames_renews_removes_and_hands_over(family, ana, bob, cleo):
    assert "<bdi>Les Pop</bdi>" in text_of(post(ana, family, "", {"name": "Les Pop"}))
    first = link(family)
    assert "Renew the link?" in text_of(post(ana, family, "link/", {}))
    assert link(family) == first
    post(ana, family, "link/")
    second = link(family)
    assert "Remove CLEO from the circle?" in text_of(post(ana, family, f"{cleo.pk}/remove/", {}))
    assert "CLEO" in members(family)
    post(ana, family, f"{cleo.pk}/remove/")
    assert [client_of(cleo).post(old).status_code for old in (first, second)] == [404, 404]
    assert members(family) == {"ANA", "BOB"}
    assert link(family) not in text_of(post(ana, family, f"{bob.pk}/hand-over/"))
    assert link(family) in page(bob, family, "members/")


def test_anyone_leaves_and_the_last_takes_the_circle_along(family, ana, bob, cleo):
    short_game(ana, bob)
    post(ana, family, "leave/")
    assert Circle.objects.get().owner == bob
    post(cleo, family, "leave/")
    assert "go for good" in text_of(post(bob, family, "leave/", {}))
    post(bob, family, "leave/")
    assert not any(model.objects.exists() for model in (Circle, Score, RatingChange))


def test_limits_are_named(family, ana, make_user, monkeypatch):
    monkeypatch.setattr(limits, "MEMBERS", 3)
    monkeypatch.setattr(limits, "CIRCLES_PER_USER", 1)
    assert "full (members: 3)" in text_of(client_of(make_user("DAN")).post(link(family)))
    assert "Leave one first" in text_of(client_of(ana).post("/circles/", {"name": "Club"}))
    assert (Circle.objects.count(), len(members(family))) == (1, 3)


@pytest.mark.parametrize("free", [False, True])
def test_play_fills_in_the_new_game_form_and_spends_nothing(family, ana, settings, free):
    settings.FREE_PLAY = free
    shown = page(ana, family, "?game=quick")
    assert "credit" not in shown.lower()
    tab = Tab(client_of(ana), f"/circles/{family.pk}/?game=quick").press('name="preview"')
    form = tab.response.context["form"]
    assert (form.listing.name, {seat.name for seat in form.seats}) == (
        "quick",
        {"ANA", "BOB", "CLEO"},
    )
    assert not Game.objects.exists()
    assert " checked" not in page(ana, family, "?game=bones")


def test_a_members_open_table_is_offered_until_it_starts(family, ana, bob, cleo, make_user):
    open_table(make_user("DAN"))
    new_game(cleo, "@open")
    Tab(client_of(ana), f"/circles/{family.pk}/").press("Open a table")
    game = Game.objects.get(owner=ana).pk
    assert "You have a table open" in page(ana, family)
    assert "<bdi>Ana</bdi> has a table open" in page(bob, family)
    (seat_link,) = re.findall(r'href="(/join/\w+/)"', page(bob, family))
    client_of(bob).post(seat_link)
    assert load(game).seat_of(bob.pk) == 1
    lobbies.start(game, ana)
    assert "table open" not in page(bob, family)


@pytest.mark.slow
def test_a_block_hides_two_members_from_each_other(family, ana, bob, cleo):
    whole_game(bob, cleo)
    for user in (bob, cleo):
        lobbies.open_for_a_room(user, CATALOGUE["yams"])
    blocks.block(bob, cleo)
    for viewer, hidden in ((bob, "CLEO"), (cleo, "BOB")):
        for path in ("", "?period=all", "members/"):
            assert not re.search(rf"\b{hidden}\b", page(viewer, family, path).upper())
    assert set(standings(ana, family)) == set(chips(ana, family)) == {"BOB", "CLEO"}


def test_an_owners_block_keeps_someone_out_and_does_not_shield_them(family, ana, bob):
    blocks.block(ana, bob)
    assert "cannot take over" in text_of(post(ana, family, f"{bob.pk}/hand-over/"))
    assert f"{bob.pk}/remove/" in page(ana, family, "members/")
    post(ana, family, f"{bob.pk}/remove/")
    assert client_of(bob).post(link(family)).status_code == 404
    assert "BOB" not in members(family)


@pytest.mark.postgres_too
def test_a_deleted_account_leaves_nothing_in_a_circle(family, ana, bob):
    membership.create(ana, "Alone")
    table = whole_game(ana, bob)
    erasure.erase(ana)
    assert (Circle.objects.get().owner, members(family)) == (bob, {"BOB", "CLEO"})
    assert not any(model.objects.filter(user=ana).exists() for model in (Score, RatingChange))
    assert list(standings(bob, family)) == ["BOB"]
    assert "(deleted)" in page(bob, family, f"replays/{table.id}/")


def test_a_deactivated_member_is_not_shown(family, ana, bob):
    short_game(ana, bob)
    type(bob).objects.filter(pk=bob.pk).update(is_active=False)
    assert (list(standings(ana, family)), chips(ana, family)) == (["ANA"], ["CLEO"])


def test_the_download_has_ones_own_share_and_no_link(family, ana, bob):
    game = short_game(ana, bob).id
    text = b"".join(json_about(bob)).decode()
    data = json.loads(text)
    assert [(each["name"], each["in_charge"]) for each in data["circles"]] == [("The Pops", False)]
    assert [(each["played"], each["won"]) for each in data["circle_scores"]] == [(1, 0), (1, 0)]
    assert [each["game_id"] for each in data["circle_ratings"]] == [game]
    assert family.join_token not in text
