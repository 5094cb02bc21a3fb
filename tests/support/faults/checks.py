"""What must hold after any fault. Each check returns one sentence for each thing that is wrong."""

from collections.abc import Sequence

from tests.support.faults.page import Message, Page
from tests.support.load import beside
from tests.support.site import Site

RECENT_CHAT = 50


def _by_game(site: Site, question: str, pages: Sequence[Page]) -> dict[int, Message]:
    ids = sorted({page.game_id for page in pages})
    answers = beside.call(site, f"tests.support.faults.stored.{question}", ids)
    return dict(zip(ids, answers, strict=True))


def pages_are_true(site: Site, pages: Sequence[Page]) -> list[str]:
    truths, faults = _by_game(site, "true_pages", pages), []
    for page in pages:
        truth = truths[page.game_id]
        if page.parts != truth["seats"][page.seat]:
            faults.append(f"{page} shows a wrong table.")
        shown = list(page.chat.values())
        if shown != truth["chat"][-max(len(shown), RECENT_CHAT) :]:
            faults.append(f"{page} shows a wrong chat.")
    return faults


def stored_once(site: Site, pages: Sequence[Page]) -> list[str]:
    logs, faults = _by_game(site, "logs", pages), []
    for page in pages:
        log = logs[page.game_id]
        for sent in page.acknowledged:
            if sent["type"] == "move":
                copies = [_is_row_of(sent, row) for row in log["moves"] if row["key"] == sent["id"]]
            else:
                rows = (row for row in log["chat"] if row["text"] == sent["text"])
                copies = [row["key"] == sent["id"] for row in rows]
            if len(copies) != 1:
                faults.append(f"{page}: an acknowledged {sent['type']} has {len(copies)} rows.")
            elif not copies[0]:
                faults.append(f"{page}: an acknowledged {sent['type']} was stored as another.")
    return faults


def _is_row_of(sent: Message, row: Message) -> bool:
    # A move that names its seat may come after any number of other seats' moves.
    between = row["number"] - sent["version"] - 1
    in_place = between >= 0 if "seat" in sent["move"] else between == 0
    return in_place and sent["move"].items() <= row["data"].items()


def nothing_refused(pages: Sequence[Page]) -> list[str]:
    """The players make only legal moves, so a refusal is a move lost or a move made twice."""
    return [f"{page} was told: {text}" for page in pages for text in page.complaints]


def created_once(site: Site, game_ids: Sequence[int]) -> list[str]:
    stored = beside.call(site, "tests.support.faults.stored.games_from_forms")
    if sorted(stored) == sorted(game_ids):
        return []
    return [f"Games {sorted(game_ids)} were acknowledged, but {sorted(stored)} are stored."]


def logs_replay(site: Site) -> list[str]:
    return list(beside.call(site, "tests.support.faults.stored.replay_faults"))


def ledger_adds_up(site: Site) -> list[str]:
    done = site.run("check_ledger", check=False)
    return [f"check_ledger failed: {done.stdout}{done.stderr}"] if done.returncode else []


def no_traceback(site: Site) -> list[str]:
    _, found, rest = site.log().partition("Traceback")
    return [f"A process logged: {found}{rest[:3000]}"] if found else []
