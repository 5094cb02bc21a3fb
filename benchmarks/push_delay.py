"""From a move to its push arriving, on throwaway servers: python -m benchmarks.push_delay

Two processes share the database, which also holds open games that stand still, each with a
subscribed player. Moves come at random moments over a socket, each in a game of its own. A delay
runs from sending the move until the stand-in on loopback has the push's request.
"""

import argparse
import json
import random
import time
from statistics import median

from websockets.sync.client import connect

from tests.support.load.stacks import TITLES, Stack, open_stack
from tests.support.push_service import SITE_SETTINGS, Device, PushService
from tests.support.site import Site

FILL = """
    from games import limits
    from games.reminders import subscriptions
    from games.seats.creation import create_game
    from games.seats.lineup import user_seat
    from tests.support.users import make_user
    limits.GAMES_PER_HOUR = limits.UNANSWERED_INVITATIONS_FROM_ONE = {moves}
    limits.UNANSWERED_INVITATIONS = {moves}
    ana, bob = make_user("ANA", 1000), make_user("BOB")
    subscriptions.subscribe("phone", bob, "en", {endpoint!r}, **{keys!r})
    games = [create_game(ana, "yams", [user_seat(ana), user_seat(bob)]).pk for _ in range({moves})]
    like = Game.objects.filter(pk=games[0]).values().get() | dict(id=None, nudge_due=False)
    seats = list(SeatRow.objects.filter(game=games[0]).values())
    idle = Game.objects.bulk_create(Game(**like) for _ in range({idle}))
    SeatRow.objects.bulk_create(
        SeatRow(**seat | dict(id=None, game_id=game.pk)) for game in idle for seat in seats
    )
    print(*games)
"""
PASS = {"type": "move", "id": "a", "version": 0, "move": {"move": "pass", "to": 1}}
LOOK = """
    import statistics, timeit
    from games.reminders.lookout import Lookout
    print(statistics.median(timeit.repeat(Lookout().look, number=1, repeat=200)))
"""


def delays(site: Site, games: list[int], device: Device) -> list[float]:
    chance, session, found = random.Random(0), site.session_key("ANA"), []
    options = {"origin": site.url, "additional_headers": {"Cookie": f"sessionid={session}"}}
    for count, game in enumerate(games, 1):
        address = f"ws://127.0.0.1:{site.port}/ws/games/{game}/live/"
        with connect(address, proxy=None, **options) as socket:
            while json.loads(socket.recv(30))["type"] != "table":
                pass
            time.sleep(chance.random())
            sent = time.perf_counter()
            socket.send(json.dumps(PASS))
            found.append(device.wait_for(count).at - sent)
    return found


def measure(stack: Stack, moves: int, idle: int) -> str:
    with PushService() as service, stack.site(**SITE_SETTINGS) as site:
        shared = {name: site.env.get(name, "") for name in ("DATABASE_URL", "REDIS_URL")}
        with Site(YAMS_DATA_DIR=site.data_dir, **shared, **SITE_SETTINGS):
            device = service.device()
            code = FILL.format(moves=moves, idle=idle, endpoint=device.endpoint, keys=device.keys)
            found = delays(site, list(map(int, site.shell(code).split())), device)
            look = float(site.shell(LOOK))
    return (
        f"median {median(found):.2f} s, slowest {max(found):.2f} s; "
        f"{len(device.received)} pushes for {moves} moves; a look takes {1000 * look:.2f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.push_delay", description=__doc__)
    parser.add_argument("--on", action="append", choices=TITLES, help="default: both")
    parser.add_argument("--moves", type=int, default=20)
    parser.add_argument("--games", type=int, default=10_000, help="that stand still")
    arguments = parser.parse_args()
    for name in arguments.on or TITLES:
        with open_stack(name) as stack:
            print(f"{TITLES[name]}: {measure(stack, arguments.moves, arguments.games)}", flush=True)


if __name__ == "__main__":
    main()
