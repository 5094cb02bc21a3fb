"""Old games and expired sessions are cleared, by another process, as cron would have it."""

from tests.support.faults.stage import Stage
from tests.support.load import beside

ON = ("sqlite", "postgresql")


def run(stage: Stage) -> None:
    site, (games, sessions) = stage.site(), stage.size((12, 600), (500, 20_000))
    beside.call(site, "tests.support.faults.veteran.make_litter", games, sessions)
    stage.note("Games and sessions", f"{games:,} and {sessions:,}")
    with stage.bystanders(site), stage.timed("Cleared in"):
        site.shell("""
            from django.core.management import call_command
            call_command("tidy_games")
            call_command("clearsessions")
        """)
    left = beside.call(site, "tests.support.faults.veteran.litter_left")
    stage.check(not left, f"{left} games and sessions were left.")
