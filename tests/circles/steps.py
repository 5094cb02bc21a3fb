import re

from games.models import Game
from games.table import Mode
from tests.games.playing import (
    ROLL,
    client_of,
    finish_yams,
    load,
    new_game,
    play,
    resign,
    text_of,
)


def whole_game(*players, seed=0, kind="quick", **fields):
    """Each user plays their own seat, and the first any guest's. Gives the finished table."""
    game = new_game(*players, kind=kind)
    Game.objects.filter(pk=game).update(seed=f"{seed:064x}", **fields)
    return finish_yams(game, *(player for player in players if not isinstance(player, str)))


def short_game(winner, *losers, kind="quick", **fields):
    """Everyone plays a turn, and then all but the first resign."""
    game = new_game(winner, *losers, kind=kind)
    Game.objects.filter(pk=game).update(**fields)
    users = [player for player in (winner, *losers) if not isinstance(player, str)]
    finish_yams(game, *users, turns=1 + len(losers))
    play(game, winner, ROLL, mode=Mode.LOCAL)
    for seat, loser in enumerate(losers, 1):
        play(game, loser if loser in users else winner, resign(seat), mode=Mode.LOCAL)
    return load(game)


def totals(table):
    return table.rules.totals(table.position)


def page(user, circle, query=""):
    response = client_of(user).get(f"/circles/{circle.pk}/{query}")
    assert response.status_code == 200
    return text_of(response)


def standings(user, circle, query=""):
    """By name, in the page's order: games, wins, average, best and rating."""
    rows = re.findall(r"<bdi>([^<]*)</bdi></th>\s*<td>(.*)</td>", page(user, circle, query))
    return {name.upper(): cells.split("</td><td>") for name, cells in rows}


def chips(user, circle, query=""):
    return re.findall(r'name="add" value="(\w+)"', page(user, circle, query))
