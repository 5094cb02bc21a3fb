import json
import random
import re

import pytest
from django.template import Context, Template
from django.test import Client
from django.utils.html import strip_tags

from games.display.sheet.examples import dice_for, near_miss
from games.models import Game
from games.rules import GAMES
from games.rules.design_json import read_design
from games.rules.scoring import making
from games.seats import codes
from games.table.catalogue import CATALOGUE, house_listing
from tests.games.playing import client_of, new_game
from tests.rules.random_sheets import random_sheet
from tests.table.scenes import LARGEST
from tests.test_every_page import inspect  # noqa: F401


@pytest.fixture
def html(client, db):
    def html(game):
        response = client.get(f"/rules/{game}/")
        assert response.status_code == 200
        return response.text

    return html


def examples(page):
    """Each picture of dice with its points, written as `33336=62`."""
    found = re.findall(r'class="example">.*?aria-label="[^"]*: ([\d, ]+)".*?<b>(\d+)</b>', page)
    return " ".join(f"{faces.replace(', ', '')}={points}" for faces, points in found)


def number_rows(page):
    rows = re.findall(r"<tr>(<td.*?)</tr>", page)
    return [" ".join(re.findall(r"\d+", row)) for row in rows]


def draw(source, **context):
    return Template("{% load dice %}" + source).render(Context(context))


def test_dice_are_one_labelled_picture_from_numbers_or_a_sequence():
    picture = (
        '<span class="dice" role="img" aria-label="Dice: 4, 2">'
        '<span class="die f4"></span><span class="die f2"></span></span>'
    )
    assert draw("{% dice 4 2 %}") == draw("{% dice faces %}", faces=(4, 2)) == picture
    assert 'aria-label="Die: 6"' in draw("{% dice 6 %}")
    assert draw("{% dice faces %}", faces=()) == ""


def test_an_unknown_game_has_no_rules(client, db):
    assert client.get("/rules/chess/").status_code == 404
    assert client.get("/rules/base/").status_code == 404


@pytest.mark.parametrize("game", CATALOGUE)
def test_a_rules_page_links_to_the_others_and_to_each_of_its_sections(html, game):
    page = html(game)
    assert set(re.findall(r'href="/rules/(\w+)/"', page)) == set(CATALOGUE)
    assert f'href="/rules/{game}/" aria-current="page"' in page
    assert ["main", *re.findall(r'<h2 id="(\w+)"', page)] == re.findall(r'href="#(\w+)"', page)
    assert "Whoever runs the server could read the seed" in page


def test_the_yams_examples_show_the_right_points(html):
    page = html("yams")
    assert examples(page) == (
        "55521=15 66622=42 12345=40 23456=50 55551=70 66666=130 11123=8 66654=27"
        " 33336=62 22222=58 22222=0 4444=116 4444=16 4444=0 44444=120"
    )
    assert number_rows(page) == ["27 8 19", "27 0 0", "14 19 0"]


def test_the_lemon_examples_show_the_right_points(html):
    assert examples(html("lemon")) == (
        "44461=12 55331=10 55331=16 44441=0 44465=12 22226=8 34566=15"
        " 23456=20 12345=0 66655=28 33333=0 65542=22 11111=50"
    )


def test_the_bones_examples_show_the_right_points(html):
    page = html("bones")
    assert examples(page) == (
        "22346=0 1=10 5=5 444=40 111=100 4444=80 1111=200 44444=160 11111=400"
        " 12345=100 23456=200 555=50 555=15"
    )
    assert number_rows(page) == [
        "500 320 55 0 320",
        "500 320 60 560 320",
        "240 320 80 320 0",
        "880 640 200 930 640",
        "880 930 50 930 930",
        "930 640 70 1000 640",
    ]


@pytest.mark.parametrize(
    ("game", "rulings"),
    [
        ("yams", ["holding 0 is filled", "never the fifth", "not a Full House", "never negative"]),
        ("lemon", ["holding 0 is filled"]),
        ("bones", ["2 to 6 pays 200", "you stay opened", "fall all the way to 0"]),
    ],
)
def test_every_ruling_is_stated_and_marked_as_one(html, game, rulings):
    stated = re.findall(r'class="ruling-mark">Ruling</strong>(.*?)</p>', html(game))
    for ruling, sentence in zip(rulings, stated, strict=True):
        assert ruling in sentence


def test_lemon_dice_is_compared_with_the_american_game_and_borrows_no_name(html):
    text = strip_tags(html("lemon"))
    assert "differs from the American game" in text
    assert not re.search(r"\by[ah]+c?h?t", text, re.IGNORECASE)


def test_the_pages_fit_a_phone_and_pass_axe_in_every_theme(site, new_page, inspect):  # noqa: F811
    page = new_page(width=360)
    for game in (*GAMES, "balkan"):
        page.goto(f"/rules/{game}/")
        page.locator("main summary").click()
        assert page.evaluate("document.documentElement.scrollWidth") == 360, game
        inspect(page)


def worked(page):
    """Each example of a page made from data, as `3333(6)=12 + 40 = 52`."""
    found = re.findall(r'class="hand-of">(.*?)<b>(.*?)</b>', page)
    dice = (re.sub(r'<span class="faded">(.*)', r"(\1)", faces) for faces, _result in found)
    dice = (re.sub(r'<span class="die f(\d)">', r"\1", faces) for faces in dice)
    return [f"{strip_tags(d).replace(' ', '')}={r}" for d, (_d, r) in zip(dice, found, strict=True)]


def test_a_ready_made_sheets_page_works_its_examples_from_its_data(html):
    american, balkan = html("american"), html("balkan")
    assert worked(american)[1:5] == ["44416=19", "33336=18", "55522=25", "(33333)=0"]
    assert worked(american)[-3:-1] == [
        "44444=20 in Fours, and 100",
        "44444=25 in Full House, and 100",
    ]
    assert {"23456=Roll 2: 56", "3333(6)=12 + 40 = 52", "111(24)=× 3 = 54"} <= {*worked(balkan)}
    assert re.findall(r'class="number">(.*?)<', balkan) == ["63", "+ 30", "+ 237", "+ 54", "384"]
    assert "you can back out" in balkan
    assert "Bonus" not in html("junior")


@pytest.mark.parametrize("language", ["en", "fr", "ro"])
def test_any_sheet_has_a_page_whose_examples_make_their_rows(client, db, language):
    for seed in range(15):
        design = read_design(random_sheet(random.Random(seed)))
        url = house_listing(design).rules_url
        page = client.get(url, headers={"Accept-Language": language}).text
        assert ["main", *re.findall(r'<h2 id="(\w+)"', page)] == re.findall(r'href="#(\w+)"', page)
        assert "%(" not in page
        for row in design.rows:
            assert making(row, sum(dice_for(row), ()))
            assert not (miss := near_miss(row)) or making(row, miss.others) is None
    assert client.get(f"{url[:-3]}/").status_code == client.get("/rules/house/").status_code == 404


def test_a_house_games_rules_are_a_tap_from_wherever_it_is_seen(make_user):
    ana, guest, design = make_user("ANA"), Client(), read_design(LARGEST)
    host, link = client_of(ana), f'href="{house_listing(design).rules_url}"'
    lobby = new_game(ana, "@open", sheet=design, lobby=True)
    join = codes.join_path(codes.code_of(lobby))
    assert link in guest.get(join).text
    assert link in guest.post(join, {"name": "Zoë"}, follow=True).text
    assert link in host.get(f"/games/{lobby}/live/").text
    game = new_game(ana, "Bob", sheet=design)
    Game.objects.filter(pk=game).update(watch_token="token")
    assert link in host.get(f"/games/{game}/local/").text
    assert link in Client().get(f"/games/{game}/watch/token/").text
    pad = {"game": "house", "sheet": json.dumps(LARGEST), "players": "Zoë"}
    assert link in guest.post("/pad/", pad, follow=True).text
    page = Client().get(house_listing(design).rules_url).text
    assert "&lt;b&gt;Mémé&lt;/b&gt; à 100%: how to play" in page
    assert not re.search("<b>Mémé|<i>Tante", page)
