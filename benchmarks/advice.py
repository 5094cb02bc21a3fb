"""The advice board's answers, and a table beside a flood of them: python -m benchmarks.advice

Every question is a new position, asked as a whole page of a throwaway server. A table of four
moves five times a second: alone, beside one visitor who never pauses, and beside a crowd of them.
"""

import json
import random
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from statistics import median, quantiles
from urllib.parse import urlencode

from games.rules import rules_for
from games.rules.real_dice import ways_to_score
from games.rules.sheet import SheetRules
from tests.support.faults.bystanders import Bystanders
from tests.support.load.stacks import open_stack
from tests.support.site import Site
from tests.support.visitor import Visitor

GAMES = (
    "quick",
    "lemon",
    "american",
    "scandinavian",
    "french",
    "junior",
    "bones",
    "yams",
    "balkan",
)
QUESTIONS = 40
SECONDS = 10
CROWD = 32

chance = random.Random(0)


def question(game: str) -> str:
    dice = "1" + "".join(chance.choices("123456", k=4))
    fields: dict[str, object] = {"game": game, "dice": dice, "roll": chance.randint(1, 2)}
    if game == "house":  # each is a sheet that the server has never seen, which is dearest
        rows = [{"id": "FH", "needs": "full-house", "plus": chance.randint(1, 200)}]
        columns = [{"id": fill, "fill": fill} for fill in ("any", "down", "first")]
        fields["sheet"] = json.dumps({"columns": columns, "rows": rows})
    elif isinstance(rules := rules_for(game), SheetRules):
        free = [box for box in rules.boxes if rules.box[box].column.fill == "any"]
        for box in chance.sample(free, chance.randrange(len(free))):
            fields[box] = chance.choice(list(ways_to_score(rules, box)))
    else:
        fields["mine"], fields["theirs"] = chance.sample(range(0, 550, 5), 2)
    return f"/advice/?{urlencode(fields)}"


def answer_times(site: Site, paths: Iterator[str]) -> Iterator[float]:
    with Visitor(site.url) as visitor:
        for path in paths:
            began = time.perf_counter()
            visitor.get(path).raise_for_status()
            yield time.perf_counter() - began


def spread(seconds: list[float]) -> str:
    p95 = quantiles(seconds, n=20, method="inclusive")[-1]
    return f"median {1000 * median(seconds):.0f} ms, 95th percentile {1000 * p95:.0f} ms"


def beside_a_flood(site: Site, askers: int, games: tuple[str, ...]) -> str:
    paths, over = list(map(question, islice(cycle(games), 3000))), threading.Event()

    def keep_asking(first: int) -> int:
        asked = answer_times(site, iter(paths[first::askers]))
        return next(count for count, _seconds in enumerate(asked, 1) if over.is_set())

    with ThreadPoolExecutor(CROWD) as crowd, Bystanders(site) as table:
        answered = crowd.map(keep_asking, range(askers))
        time.sleep(SECONDS)
        waits = table.waits[1:]
        over.set()
    return f"{spread(waits)} ({sum(answered)} answers)"


def main() -> None:
    with open_stack("sqlite") as stack, stack.site() as site:
        for game in GAMES:
            first, *rest = answer_times(site, iter([question(game) for _ in range(QUESTIONS + 1)]))
            print(
                f"An answer at {game}: {spread(rest)}; the first {1000 * first:.0f} ms", flush=True
            )
        for askers, games in ((0, GAMES), (1, GAMES), (CROWD, GAMES), (4, ("house",))):
            what = "new sheets" if games != GAMES else "positions"
            print(
                f"A move while {askers} ask about {what}: {beside_a_flood(site, askers, games)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
