"""Games brought to a telling moment, in the test process or beside a `site`."""

import json

from accounts.models import User
from games import bots
from games.models import Game
from games.play import pipeline
from games.play.attempts import Attempt
from games.play.stores.database import GameStore
from games.rules.design_json import read_design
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


# The first seat throws five threes, and in its next turn five twos.
JOKER_SEED = f"{0x268DD7:064x}"
# As large as a sheet can be, with long names, and with ids that the site has its own use for.
LARGEST = {
    "name": "<b>Mémé</b> à 100%",
    "columns": [
        {"id": "any", "fill": "any", "name": "Grandmother’s choice"},
        {"id": "bonus", "fill": "down", "times": 2},
        {"id": "N1", "fill": "up", "name": "Treppenaufwärtsreihe"},
        {"id": "TG", "fill": "first", "doubles": True, "name": "יד ראשונה"},
        {"id": "extra", "fill": "called", "times": 3},
    ],
    "bonus": {"at": 105, "points": 500},
    "times_ones": True,
    "rows": [
        {"id": "bonus", "needs": "pair", "adds": "matching", "name": "WWWWWWWWWWWWWWWWWWWW"},
        {"id": "TN", "needs": "two-pairs", "adds": "all", "name": "<i>Tante</i> & %(s)s"},
        {"id": "any", "needs": "three", "adds": "all", "plus": [500, 400, 300]},
        {"id": "extra", "needs": "full-house", "plus": 25, "name": "بيت كامل"},
        {"id": "TF", "needs": "run-4", "plus": 30, "name": "Uncle Bob’s stairway"},
        {"id": "TD", "needs": "at-most", "limit": 11, "plus": 40},
        {"id": "LV", "needs": "any", "adds": "all"},
        {"id": "TG", "needs": "any", "adds": "all", "plus": 500},
        {"id": "low", "needs": "lowest"},
        {"id": "TC", "needs": "highest", "name": "Le sommet de la côte"},
    ],
}


def play_turns(game_id, owner, turns):
    """At one device, as an easy bot would."""
    table = load(game_id)
    while not table.over and turns:
        move = write_move(bots.next_move(table.rules, "easy", table.position))
        turns -= move["move"] in ("pass", "bank")
        attempt = Attempt(move, f"scene-{table.version}", table.version)
        table = pipeline.submit(GameStore(game_id), Actor(Mode.LOCAL, owner.pk), attempt)
    return table


def _stage(username, names, turns, options):
    owner = User.objects.get(username=username)
    if "sheet" in options:
        options["sheet"] = read_design(options["sheet"])
    seed = options.pop("seed", None)
    game_id = new_game(owner, *names, **options)
    if seed:
        Game.objects.filter(pk=game_id).update(seed=seed)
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
