"""Playing the games without an account through their pages' forms."""

import html
import re
from collections import defaultdict

from games import bots
from games.display.sheet.turn import hand_at
from games.models import Game
from games.play import pipeline
from games.play.stores.database import GameStore
from games.rules.moves import Choose, Pass, Roll
from tests.games.playing import first_open_box, load, post_move

LEMON, DAILY, BONES = "/lemon/", "/lemon/daily/", "/bones/"
QUICK_DAILY = "/quick/daily/"
STEP = {"move": "step"}
AS_SCRIPT = {"headers": {"Accept": "application/json"}}


def shown(client, url=LEMON):
    """The table that the page shows, or None."""
    return client.get(url).context.get("table")


def start(client, url=LEMON, **fields):
    assert client.post(url, fields).status_code == 302
    return shown(client, url)


def form_of(response, button):
    """What the page's form sends when the button of this name is pressed."""
    (form,) = (form for form in response.text.split("<form")[1:] if f'name="{button}"' in form)
    tags = re.findall(f'<(?:input type="hidden"|button[^>]*(?= name="{button}")) ([^>]*)', form)
    fields = defaultdict(list)
    for tag in tags:
        name, value = re.match('name="(.*?)" value="(.*?)"', tag).groups()
        fields[name].append(html.unescape(value))
    return fields


def make(client, url, table, *moves):
    for move in moves:
        answer = post_move(client, url, move, table.version)
        assert answer.status_code == 302, answer.context["problem"]
        table = load(table.id)
    return table


def play_out(table, clever=None, turns=60):
    """Every seat puts one roll in its first open box, except that seat `clever` plays well."""
    while not table.over and turns:
        if table.turn == clever:
            move = bots.next_move(table.game, "normal", table.position)
        elif hand_at(table).pencil:
            move = Pass()
        else:
            move = Choose(first_open_box(table)) if hand_at(table).rolls else Roll()
        table = pipeline.submit_bot_move(GameStore(table.id), table.version, move)
        turns -= isinstance(move, Pass)
    return table


def finish(client, url=LEMON, clever=None):
    return play_out(shown(client, url), clever)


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
    del client.cookies["yams_session"]
    client.cookies.pop("sessionid", None)


def say_mine(client, answer, **fields):
    """Answers the question whether what this browser played is the user's."""
    return client.post("/games/belongings/", {"mine": answer, **fields})
