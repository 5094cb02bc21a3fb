import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.display.sheet.sums import way_to_bonus
from games.models import Move
from games.rules.design import Bonus
from tests.casual.steps import AS_SCRIPT, DAILY, LEMON, STEP, fix_dice, make, start
from tests.games.playing import PASS, ROLL, choose, keep, load, post_move
from tests.support import ROOT

pytestmark = pytest.mark.django_db


def test_a_box_holding_0_is_shown_as_filled_and_not_offered(client):
    fix_dice(table := start(client, players="Ana,Bob"))
    make(client, LEMON, table, *[ROLL, choose("five-kind"), PASS] * 2, ROLL)
    page = client.get(LEMON).text
    assert len(re.findall(r'class="ink[^"]*">0</td>', page)) == 2
    assert page.count("data-box=") == 14
    assert 'data-box="five-kind"' not in page


@pytest.mark.parametrize(
    ("upper", "bonus"),
    [
        ((3, 6, 9, 12, 15, 18), 50),
        ((None, 6, 12, 12, 15, 18), 50),
        ((2, 6, 9, 12, 15, 18), 0),
        ((None, 4, 6, 12, 15, 18), 0),
        ((None, 4, 9, 12, 15, 18), None),
        ((0, None, None, None, None, None), None),
    ],
)
def test_the_bonus_is_blank_until_it_is_won_or_out_of_reach(upper, bonus):
    shown = way_to_bonus(0, "bonus", upper, Bonus(63, 50))
    assert (50 if shown.points >= 63 else None if shown.in_reach else 0) == bonus


@pytest.mark.slow
def test_each_request_for_a_bots_step_makes_one_move_and_a_repeat_makes_none(client):
    fix_dice(table := start(client))
    table = make(client, LEMON, table, ROLL, choose("chance"), PASS)
    assert post_move(client, LEMON, ROLL, table.version).status_code == 403
    while table.bot_to_move:
        for _tab in range(2):
            post_move(client, LEMON, STEP, table.version)
            client.get(LEMON)
        assert load(table.id).version == table.version + 1
        table = load(table.id)
    steps = [move.data["move"] for move in Move.objects.filter(seat=1).order_by("number")]
    assert steps[:3] == ["roll", "keep", "roll"]
    assert steps[-2:] == ["choose", "pass"]


@pytest.mark.parametrize("url", [LEMON, DAILY])
def test_a_move_takes_few_queries_and_keeping_a_die_does_not_resend_the_sheet(client, url):
    table = make(client, url, start(client, url), ROLL)
    with CaptureQueriesContext(connection) as queries:
        update, _done = post_move(client, url, keep(0), table.version, **AS_SCRIPT).json()
    assert list(update["parts"]) == ["dice"]
    assert len([query for query in queries if "games_" in query["sql"]]) == 8


def test_no_page_or_code_uses_a_trademarked_name_or_one_like_it():
    folders = [ROOT / name for name in ("games", "templates", "static", "docs", "locale")]
    kinds = {".py", ".html", ".jinja", ".js", ".css", ".md", ".po"}
    files = [path for folder in folders for path in folder.rglob("*") if path.suffix in kinds]
    alike = re.compile(r"\b[yj]a[h]?t[zs]+[eiy]|\byacht", re.IGNORECASE)
    assert files
    assert [path for path in files if alike.search(path.read_text("utf-8"))] == []
