"""More users ask for a new password than there are connections, and the mail server is silent."""

import socket
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress

from tests.support.faults.stage import Stage
from tests.support.site import SiteUser
from tests.support.visitor import Visitor

ON = ("postgresql", "sqlite")
RESETS = 20
# The site gives up on a mail after 10 s, so a call later than that had waited for another's turn.
ARRIVAL_SECONDS = 8


def run(stage: Stage) -> None:
    with socket.create_server(("127.0.0.1", 0), backlog=RESETS) as mail_server:
        mail_server.settimeout(ARRIVAL_SECONDS)
        site = stage.site(EMAIL_URL=f"smtp://127.0.0.1:{mail_server.getsockname()[1]}")
        users = [site.make_user(f"LOST{number}") for number in range(RESETS)]

        def reset(user: SiteUser) -> str:
            with Visitor(site.url) as visitor:
                page = visitor.open("/accounts/password/reset/")
                return visitor.submit(page, page.having("name", "email")[0], email=user.email).text

        with (
            stage.bystanders(site) as table,
            stage.timed("All answered in"),
            ThreadPoolExecutor(RESETS) as crowd,
            ExitStack() as silence,
        ):
            answers = [crowd.submit(reset, user) for user in users]
            calls = []
            with suppress(TimeoutError):
                while len(calls) < RESETS:
                    calls.append(silence.enter_context(mail_server.accept()[0]))
            table.see_a_move()
            wait(answers, timeout=stage.size(0, 60))  # at small size, hang up on them at once
    told = sum("could not send" in answer.result() for answer in answers)
    stage.note("Resets at once", RESETS)
    stage.check(len(calls) == RESETS, f"Only {len(calls)} resets could wait side by side.")
    stage.check(told == RESETS, f"Only {told} users were told that the mail had failed.")
