"""Each level of bot is someone, and a clear win leads to the next."""

import pytest
from django.contrib.staticfiles import finders
from django.utils import translation

from games import bots
from games.casual import ladder
from games.table.catalogue import CATALOGUE
from games.table.opponents import OPPONENTS
from tests.casual.steps import finish, fix_dice, names, shown, start

pytestmark = pytest.mark.django_db
OFFER = 'name="again" value="harder"'


@pytest.mark.parametrize("language", ["en", "fr", "ro"])
def test_every_level_has_a_name_a_title_and_a_portrait_of_its_own(language):
    for game in CATALOGUE:
        levels = bots.levels(game)
        assert levels == tuple(level for level in OPPONENTS if level in levels)
        assert levels[0] == "beginner"
    with translation.override(language):
        words = [str(word) for each in OPPONENTS.values() for word in (each.name, each.title)]
    assert len(set(words)) == len(words)
    assert all(finders.find(f"img/opponents/{level}.svg") for level in OPPONENTS)


def test_a_clear_win_offers_the_next_level_and_one_tap_takes_it_on(client, monkeypatch):
    fix_dice(start(client, "/quick/", bots=2, level="beginner"))
    page = client.get("/quick/").text
    assert "opponents/beginner" in page
    assert OFFER not in page
    own, *others = (table := finish(client, "/quick/", clever=0)).rules.totals(table.position)
    assert "Take on Dot?" in client.get("/quick/").text
    with monkeypatch.context() as narrowly:
        narrowly.setattr(ladder, "CLEAR_MARGIN", (own - max(others) + 1) / own)
        assert OFFER not in client.get("/quick/").text
    table = start(client, "/quick/", again="harder")
    assert names(table) == ["You", "Dot", "Dot 2"]
    assert [seat.level for seat in table.seats] == ["", "easy", "easy"]


@pytest.mark.parametrize(("level", "winner"), [("beginner", 1), ("perfect", 0)])
def test_a_loss_offers_nothing_and_nor_does_a_win_at_the_top(client, level, winner):
    fix_dice(start(client, "/junior/", level=level))
    table = finish(client, "/junior/", clever=winner)
    assert table.rules.winners(table.position) == (winner,)
    assert OFFER not in client.get("/junior/").text


def test_there_is_no_level_above_the_best(client):
    start(client, "/junior/", level="perfect")
    start(client, "/junior/", again="harder")
    assert shown(client, "/junior/").seats[1].level == "perfect"
