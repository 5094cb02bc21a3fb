"""A clock on a real server, which is killed, and comes back from a backup."""

import psutil
import requests

from tests.support.programs import wait_until
from tests.support.site import Site

GAMES = """
    from games.seats import codes
    from games.table.catalogue import CATALOGUE
    from games.seats.lobbies import open_for_a_room
    from tests.games.playing import new_game, play

    ana, bob = User.objects.order_by("pk")
    game = new_game(ana, bob, kind="quick", together=1, clock=10)
    for move in {"move": "roll"}, {"move": "choose", "box": "any:N1"}, {"move": "pass"}:
        play(game, ana, move | {"seat": 0})
    print(codes.code_of(open_for_a_room(ana, CATALOGUE["quick"])))
"""
SECONDS_LEFT = """
    from django.utils import timezone
    print((Game.objects.get(pk=1).due_at - timezone.now()).total_seconds())
"""


def test_an_outage_runs_no_clock_out_and_a_backup_keeps_clocks_and_open_tables(site, prepare):
    site.make_user("ANA"), site.make_user("BOB")
    code = site.shell(GAMES)
    wait_until(lambda: site.shell("print(Pulse.objects.count())") == "1", "the first pulse")
    site.kill()
    site.run("backup", site.folder / "backup")
    restored = prepare(Site())
    try:
        restored.run("restore", site.folder / "backup")
        wait_until(lambda: float(restored.shell(SECONDS_LEFT)) < 0, "the turn's time to pass")
        restored.start()
        wait_until(lambda: restored.shell("print(Move.objects.count())") != "3", "the stand-in")
        first_move = restored.shell("print(Move.objects.order_by('number')[3].made_at.timestamp())")
        assert float(first_move) - psutil.Process(restored.process.pid).create_time() >= 9
        assert "Ana" in requests.get(f"{restored.url}/join/{code}/", timeout=30).text
    finally:
        restored.close()
