"""Games that everyone has resigned to their bots, beside a person's bot and a mail that is due."""

from typing import Any

from tests.support.faults.stage import Stage
from tests.support.load import beside
from tests.support.programs import wait_until
from tests.support.site import Site

ON = ("sqlite", "postgresql")


def run(stage: Stage) -> None:
    site = stage.site()
    # Where there can be a second process, it competes for every step.
    if stage.stack.redis:
        stage.site_beside(site)
    with stage.bystanders(site):
        _watch_bots(stage, site)


def _watch_bots(stage: Stage, site: Site) -> None:
    def call(function: str, *arguments: object) -> Any:
        return beside.call(site, f"tests.support.faults.bot_games.{function}", *arguments)

    abandoned = call("abandon_games", stage.size(20, 200))
    wait_until(lambda: call("fewest_steps", abandoned) >= 2, "every game to move twice")
    awaited = call("start_a_bots_turn")
    wait_until(lambda: call("fewest_steps", [awaited]) >= stage.size(2, 8), "the person's bots")
    if not stage.small:
        call("make_a_mail_due")
        with stage.timed("A turn mail, looked for every 30 s, sent after"):
            wait_until(site.mails, "the mail")
    stage.note("Games of bots alone", len(abandoned))
    stage.note("Their steps a second", call("steps_a_second", abandoned))
    stage.note("Longest pause of a person's bot, meant to be 0.9 s", call("longest_pause", awaited))
    stage.check(not call("hasty_steps"), "A bot moved before its pause was over.")
    stage.check(not call("games_over"), "A game was played out at once.")
