"""Having a family's sheet solved, with nobody waiting for it.

A request is a file beside the solved tables, so it outlasts a restart. Every server watches for
them, and whichever holds the folder's lock has one solved at a time by a process of low priority.
"""

import logging
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from filelock import FileLock, Timeout

from accounts.models import User
from games import bots, limits
from games.bots import shelf
from games.models import Game
from games.rules.design import Design
from games.rules.design_json import as_text
from games.rules.sheets import house
from games.table import Table
from plumbing.rate_limits import give_back, within_limit
from plumbing.threads import repeat

logger = logging.getLogger(__name__)

HOUR = 3600
LOOK_EVERY_SECONDS = 5
# Far more than the largest sheet takes on a small computer that is busy with other things.
PATIENCE_SECONDS = HOUR
REQUEST = ".asked"

_asked = threading.Event()


def best_average(design: Design) -> float | None:
    """What best play averages alone, or None while that is not known exactly."""
    book = bots.playbook(house(design))
    return book.expected() if book.exact else None


def ask_for(design: Design, asker: User | AnonymousUser | None) -> None:
    """Does nothing for a sheet that needs no solving, or past a limit: it can be asked for again.

    All who have no account share one user's allowance.
    """
    rules = house(design)
    if not bots.playbook(rules).awaits_solving:
        return
    from games.bots.house.twins import model_of

    request = _folder() / f"{rules.kind}{REQUEST}"
    if request.exists() or len(_requests()) >= limits.SHEETS_WAITING:
        return
    own = f"solve:{asker and asker.pk}"
    if not within_limit(own, limits.SOLVES_PER_HOUR, HOUR):
        return
    if not within_limit("solve", limits.SOLVES_PER_HOUR_IN_ALL, HOUR):
        return give_back(own, HOUR)
    draft = request.with_suffix(f".{os.getpid()}-{threading.get_ident()}{shelf.DRAFT_SUFFIX}")
    try:
        request.parent.mkdir(exist_ok=True)
        # The model has none of the names that a user typed, so none outlives their account here.
        draft.write_text(as_text(model_of(design).design), "utf-8")
        draft.replace(request)
    except OSError as error:
        logger.warning("A sheet cannot be queued for solving: %s", error.strerror)
    _asked.set()


def ask_again(table: Table) -> None:
    """For its owner: the request at the game's start may have been past a limit."""
    if bots.playbook(table.rules).awaits_solving:
        for game in Game.objects.filter(pk=table.id).select_related("owner"):
            if game.design:
                ask_for(game.design, game.owner)


def is_waiting(design: Design) -> bool:
    """Whether the sheet has been asked for, and is not solved yet."""
    return (_folder() / f"{house(design).kind}{REQUEST}").exists()


def start() -> None:
    repeat("solving", _solve_or_wait, after_a_fault=HOUR)


def solve_next() -> bool:
    """Says whether there was a request to take. It stays until it is done, in case of a kill."""
    if not _requests():
        return False
    with suppress(Timeout), FileLock(_folder() / "lock", blocking=False):
        for request in _requests()[:1]:
            if not shelf.find(request.stem):
                _solve_apart(request)
            request.unlink(missing_ok=True)
            return True
    return False


def _folder() -> Path:
    assert shelf.folder is not None
    return shelf.folder


def _requests() -> list[Path]:
    """The oldest first."""
    found = []
    for path in _folder().glob(f"*{REQUEST}"):
        with suppress(FileNotFoundError):
            found.append((path.stat().st_mtime, path))
    return [path for _time, path in sorted(found)]


def _solve_apart(request: Path) -> None:
    search_path = [str(settings.PACKAGE_DIR.parent), os.environ.get("PYTHONPATH", "")]
    try:
        subprocess.run(
            [sys.executable, "-P", "-m", "games.bots.apart", request, _folder()],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, search_path))},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError as error:
        cause = str(getattr(error, "stderr", "") or error).strip().rpartition("\n")[2]
        logger.warning("The sheet %s was not solved: %s", request.stem, cause)
        # A signal that stops the server may reach its child first: the request must outlast both.
        time.sleep(LOOK_EVERY_SECONDS)


def _solve_or_wait() -> float:
    _asked.clear()
    if not solve_next():
        _asked.wait(LOOK_EVERY_SECONDS)
    return 0
