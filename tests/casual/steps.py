"""Playing the games without an account through their pages' forms."""

import re

from games import bots
from games.models import Game
from games.rules.moves import write_move
from tests.games.playing import PASS, ROLL, choose, first_open_box, load, post_move

LEMON, DAILY, BONES = "/lemon/", "/lemon/daily/", "/bones/"
STEP = {"move": "step"}
AS_SCRIPT = {"headers": {"Accept": "application/json"}}


def shown(client, url=LEMON):
    """The table that the page shows, or None."""
    return client.get(url).context.get("table")


def start(client, url=LEMON, **fields):
    assert client.post(url, fields).status_code == 302
    return shown(client, url)


def make(client, url, table, *moves):
    for move in moves:
        answer = post_move(client, url, move, table.version)
        assert answer.status_code == 302, answer.context["problem"]
        table = load(table.id)
    return table


def finish(client, url=LEMON, level=None):
    """People play like the bot of `level`, or else put one roll in the first open box."""
    table = shown(client, url)
    while not table.over:
        if table.bot_to_move:
            moves = [STEP]
        elif level:
            moves = [write_move(bots.next_move(table.game, level, table.position))]
        else:
            moves = [ROLL, choose(first_open_box(table)), PASS]
        table = make(client, url, table, *moves)
    return table


def fix_dice(table, seed="07" * 32):
    Game.objects.filter(pk=table.id).update(seed=seed)


def names(table):
    return [seat.name for seat in table.seats]


def total(table, seat=0):
    return table.rules.totals(table.position)[seat]


def stats(client):
    """Played, won and best, as the page prints them."""
    return re.findall(r"<dd>(.*?)</dd>", client.get("/lemon/new/").text)


def log_out(client):
    """Unlike `client.logout()`, this leaves the browser its other cookies."""
    del client.cookies["sessionid"]
