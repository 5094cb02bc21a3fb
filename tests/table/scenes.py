"""Games brought to a telling moment, in the test process or beside a `site`."""

import json

from accounts.models import User
from games import bots
from games.play import pipeline
from games.play.attempts import Attempt
from games.play.stores.database import GameStore
from games.rules.moves import write_move
from games.table import Actor, Mode
from tests.games.playing import load, new_game

GUESTS = (
    "Alexandra R.",
    "Alexandru R.",
    "Grand-mère Joséphine",
    "Zoë",
    "Pip!",
    "Ștefan",
    "Mei Lin",
)


def play_turns(game_id, owner, turns):
    """At one device, as an easy bot would."""
    table = load(game_id)
    while not table.over and turns:
        move = write_move(bots.next_move(table.game, "easy", table.position))
        turns -= move["move"] in ("pass", "bank")
        attempt = Attempt(move, f"scene-{table.version}", table.version)
        table = pipeline.submit(GameStore(game_id), Actor(Mode.LOCAL, owner.pk), attempt)
    return table


def _stage(username, names, turns, options):
    owner = User.objects.get(username=username)
    game_id = new_game(owner, *names, **options)
    play_turns(game_id, owner, turns)
    return game_id


def stage(owner, *names, turns=0, **options):
    """The address of a new game on the owner's site, after some turns."""
    arguments = json.dumps([owner.username, [str(name) for name in names], turns, options])
    game_id = owner.site.shell(f"""
        import json
        from tests.table.scenes import _stage
        print(_stage(*json.loads({arguments!r})))
    """)
    return f"/games/{game_id}/"
