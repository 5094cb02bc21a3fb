"""A user with many games downloads their data, and at first reads none of it."""

import time

import psutil

from tests.support.faults.stage import Stage
from tests.support.load import beside
from tests.support.site import Site
from tests.support.visitor import Visitor

ON = ("sqlite", "postgresql")
MB = 1024 * 1024
MOST_GROWTH = 30 * MB


def run(stage: Stage) -> None:
    site = stage.site()
    for games in stage.size([20], [500, 5000]):
        user = beside.call(site, "tests.support.faults.veteran.make", f"VETERAN{games}", games)
        with stage.bystanders(site), stage.timed(f"{games:,} games, downloaded in"):
            _download(stage, site, user["session"], games)


def _download(stage: Stage, site: Site, session: str, games: int) -> None:
    server = psutil.Process(site.process.pid)
    before = peak = server.memory_info().rss
    size, found, line = 0, 0, b""
    with Visitor(site.url) as visitor:
        visitor.cookies.set("sessionid", session)
        response = visitor.get("/profile/data.json", stream=True)
        time.sleep(stage.size(0, 10))
        for chunk in response.iter_content(MB):
            whole, _, line = (line + chunk).rpartition(b"\n")
            size, found = size + len(chunk), found + whole.count(b'"seed_hash":')
            peak = max(peak, server.memory_info().rss)
    stage.note(f"{games:,} games, size", f"{size / MB:.0f} MB")
    stage.note(f"{games:,} games, the server's memory", f"{before // MB} MB, at most {peak // MB}")
    stage.check((found, line) == (games, b"}"), f"The download has {found} of {games} games.")
    stage.check(peak - before < MOST_GROWTH, f"The server grew by {(peak - before) // MB} MB.")
