"""A player who gave no name is "You", in the reader's language, and sentences agree with it."""

import pytest

from games import bots
from games.models import SeatRow
from games.play import pipeline
from games.play.stores.database import GameStore
from tests.casual.steps import BONES, fix_dice, shown, start
from tests.games.playing import load

pytestmark = pytest.mark.django_db


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "name", "begins"),
    [("en", "You", "You begin."), ("fr", "Vous", "Vous commencez."), ("ro", "Tu", "Tu începi.")],
)
def test_a_game_begun_in_french_by_release_1_0(client, language, name, begins):
    table = start(client, BONES)
    SeatRow.objects.filter(seat=0).update(name="Vous")
    fix_dice(table, "01" * 32)
    table = load(table.id)
    while table.position.starter is None:
        move = bots.next_move("bones", "normal", table.position)
        table = pipeline.submit_bot_move(GameStore(table.id), table.version, move)
    assert table.position.starter == 0
    client.cookies["django_language"] = language
    assert begins in client.get(BONES).text
    assert shown(client, BONES).seats[0].name == name
