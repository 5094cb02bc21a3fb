"""Links and codes as people type and paste them."""

import re

import pytest

from games.models import Game
from games.seats import codes, lobbies
from games.table.catalogue import CATALOGUE
from plumbing.qr_codes import qr_svg
from tests.games.playing import new_game


@pytest.fixture
def code(ana):
    return codes.code_of(lobbies.open_for_a_room(ana, CATALOGUE["quick"]))


def ends_at(client, address, **fields):
    answer = client.get(address, fields, follow=True)
    return answer.request["PATH_INFO"] if answer.status_code == 200 else answer.status_code


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/Join", "/join/"),
        ("/TV", "/tv/"),
        ("/Rules/yams.", "/rules/yams/"),
        ("/,", "/"),
        ("/join/{}.", "/join/{}/"),
        ("/JOIN/{}/,", "/join/{}/"),
        ("/join/{}/).", "/join/{}/"),
        ("/join/{}%5D", "/join/{}/"),
    ],
)
def test_an_address_with_capitals_or_punctuation_leads_where_it_was_meant_to(
    client, code, typed, meant
):
    assert ends_at(client, typed.format(code)).startswith(meant.format(code).removesuffix("/"))


@pytest.mark.parametrize("address", ["/Nowhere.", "//example.test/.", "/games/x/,", "/join/BCD."])
def test_any_other_is_still_not_found(client, db, address):
    assert client.get(f"http://testserver{address}", follow=True).status_code == 404


def test_a_whole_link_can_be_pasted_for_a_code(client, ana, code):
    message = f"Come and play with us this evening! (https://dice.example/join/{code}/)"
    assert len(message) < int(re.search(r'maxlength="(\d+)"', client.get("/join/").text)[1])
    assert ends_at(client, "/join/", code=message) == f"/join/{code}/"
    assert re.fullmatch("/tv/.+/", ends_at(client, "/tv/", code=message))

    game = Game.objects.get(pk=new_game(ana, "@open"))
    link = f"/games/{game.pk}/join/{game.join_token}/"
    assert ends_at(client, "/join/", code=f"https://dice.example{link}.") == link
    assert ends_at(client, f"{link},") == ends_at(client, f"{link[:-1]})") == link


def test_a_qr_code_has_a_quiet_zone_of_four_modules():
    assert 'd="M4 4.5h7' in qr_svg("https://dice.example/")
