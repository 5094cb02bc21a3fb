"""Many users ask for My Games and their profile at once, again and again."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.support.faults.stage import Stage
from tests.support.load import beside
from tests.support.visitor import Visitor

ON = ("postgresql", "sqlite")


def run(stage: Stage) -> None:
    site = stage.site()
    tables = beside.call(
        site, "tests.support.load.seeding.make_tables", stage.size(8, 50), 2, False
    )
    sessions = [session for table in tables for session in table["sessions"]]

    def browse(session: str) -> list[int]:
        with Visitor(site.url) as visitor:
            visitor.cookies.set("sessionid", session)
            paths = ["/games/", "/profile/"] * stage.size(1, 2)
            return [visitor.get(path).status_code for path in paths]

    with (
        stage.bystanders(site),
        stage.timed("All answered in"),
        ThreadPoolExecutor(len(sessions)) as users,
    ):
        statuses = Counter(status for seen in users.map(browse, sessions) for status in seen)
    stage.note("Users at once", len(sessions))
    stage.note("Pages", statuses.total())
    stage.check(set(statuses) == {200}, f"Pages were answered with {dict(statuses)}.")
