"""The disk fills while a table plays, and is freed. Nothing is lost, and each failure names it.

Where no tmpfs may be mounted, a limit on the size of the server's files stands in for the disk.
On PostgreSQL the tables' disk fills, and not that of its log, without which it would stop.
"""

import shutil
import time
from collections.abc import Callable
from contextlib import ExitStack

import psutil
import psycopg
import requests

from tests.support.disks import CannotMount, SmallDisk
from tests.support.faults import checks
from tests.support.faults.stage import Stage
from tests.support.programs import MissingProgram, wait_until
from tests.support.servers import Postgres
from tests.support.site import Site

ON = ("sqlite", "postgresql")


def run(stage: Stage) -> None:
    if stage.stack.postgres:
        try:
            _fill_tablespace(stage, stage.stack.postgres)
        except CannotMount:
            raise MissingProgram("mount, with the right to mount a tmpfs") from None
        return
    with ExitStack() as mounted:
        try:
            disk = mounted.enter_context(SmallDisk(64))
        except CannotMount:
            site = stage.site()
            _play_through(
                stage, site, lambda: _limit_files(site, 100_000), lambda: _limit_files(site)
            )
            return
        site = stage.site(YAMS_DATA_DIR=disk.folder / "data")
        _play_through(stage, site, disk.fill, disk.free)
        site.stop()
        _back_up_while_stopped(stage, site, disk)


def _fill_tablespace(stage: Stage, postgres: Postgres) -> None:
    with SmallDisk(64) as disk:
        tables = disk.folder / "tables"
        tables.mkdir()
        shutil.chown(tables, postgres.folder.owner())
        with psycopg.connect(postgres.url, autocommit=True) as connection:
            connection.execute(f"CREATE TABLESPACE small LOCATION '{tables}'")
            connection.execute("ALTER DATABASE template1 SET TABLESPACE small")  # and its copies
        site = stage.site()
        _play_through(stage, site, disk.fill, disk.free)
        site.stop()
        postgres.stop()


def _play_through(
    stage: Stage, site: Site, fill: Callable[[], None], free: Callable[[], None]
) -> None:
    site.tracebacks_expected = True
    with stage.bystanders(site, stay_in=False) as table:

        def a_move_has_failed() -> bool:
            fill()
            return any(page.counts["told to wait"] for page in table.pages)

        wait_until(a_move_has_failed, "a move to meet the full disk")
        health = requests.get(f"{site.url}/healthz", timeout=30)
        stage.check(
            health.status_code == 503, f"/healthz said {health.status_code} on a full disk."
        )
        stage.check("disk is full" in health.text, f"/healthz said {health.text!r}.")
        time.sleep(stage.size(0, 20))
        free()
        with stage.timed("Playing again in"):
            table.see_a_move()
        # No server can answer that move in time: the promise is for those before and after.
        table.waits.remove(max(table.waits))
    wait_until(lambda: requests.get(f"{site.url}/healthz", timeout=30).ok, "/healthz to recover")
    stage.faults += checks.logs_replay(site) + checks.ledger_adds_up(site)


def _back_up_while_stopped(stage: Stage, site: Site, disk: SmallDisk) -> None:
    # The last to close the database tidies its log away, after which even reading needs room.
    site.run("check_ledger")
    disk.fill()
    saved = site.run("backup", site.folder / "elsewhere.backup", check=False)
    stage.check(not saved.returncode, f"The backup to another disk failed: {saved.stderr}")


def _limit_files(site: Site, most_bytes: int = psutil.RLIM_INFINITY) -> None:
    psutil.Process(site.process.pid).rlimit(psutil.RLIMIT_FSIZE, (most_bytes, psutil.RLIM_INFINITY))
