"""A user with many games deletes their account, and the server is killed before all are cleared.

At full size the clearing takes minutes, so only its start is watched.
"""

import time
from typing import Any

from tests.support import PASSWORD
from tests.support.faults.stage import Stage
from tests.support.load import beside
from tests.support.programs import wait_until
from tests.support.visitor import Visitor

ON = ("sqlite", "postgresql")
WATCHED_SECONDS = 30


def run(stage: Stage) -> None:
    site, games = stage.site(), stage.size(30, 5000)

    def call(function: str, *arguments: object) -> Any:
        return beside.call(site, f"tests.support.faults.veteran.{function}", *arguments)

    def is_cleared() -> bool:
        time.sleep(0.5)
        return not call("is_being_cleared", user["id"])

    user = call("make", "VETERAN", games)
    stage.note("Games", f"{games:,} of {user['moves']} moves")
    with stage.bystanders(site), Visitor(site.url) as visitor:
        visitor.cookies.set("sessionid", user["session"])
        page = visitor.open("/profile/delete/")
        with stage.timed("The account gone for its user in"):
            answer = visitor.submit(page, page.having("name", "password")[0], password=PASSWORD)
        stage.check("Your account is deleted" in answer.text, "The account was not deleted.")
    site.kill()
    left = call("seats_left", user["id"])
    stage.check(left, "Nothing was left for after the restart.")
    site.start()
    if not stage.small:
        with stage.bystanders(site):
            time.sleep(WATCHED_SECONDS)
        cleared = left - call("seats_left", user["id"])
        stage.note(f"Games cleared in the {WATCHED_SECONDS} s after the restart", cleared)
        stage.check(cleared, "The clearing did not go on after the restart.")
        return
    with stage.bystanders(site), stage.timed("Its games cleared, from the restart, in"):
        wait_until(is_cleared, "the games to be cleared", 900)
    stage.check(not call("traces", user["id"]), "A seat or a move still points at the account.")
    kept = call("friends_moves", "VETERAN")
    stage.check(kept == games * user["moves"], f"The friend's games have {kept} moves.")
