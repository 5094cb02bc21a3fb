"""The demo, in a session of its own, whose cookie ends with the browser whoever is logged in."""

import secrets
from datetime import timedelta
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.translation import gettext_noop

from games.play.stores.base import Store
from games.rules import GAMES
from games.rules.record import Record
from games.rules.tape import SEED_BYTES, Tape
from games.table import Table, Venue, read_position, write_position
from games.table.catalogue import DEMO_GAMES
from games.table.changes import Change
from games.table.refusals import NoAccess
from games.table.unnamed import unnamed_seat

# How long the server keeps a demo after its last move, since it cannot see a browser close.
IDLE_LIFETIME = timedelta(days=2)


class DemoStore(Store):
    def __init__(self, session_key: str | None) -> None:
        self.session = SessionStore(session_key)

    def exists(self) -> bool:
        return "demo" in self.session

    @property
    def game(self) -> str:
        """A demo that names no game is of the first."""
        game: str = self.session.get("demo", {}).get("game", DEMO_GAMES[0])
        return game

    def restart(self, game: str = "") -> None:
        """By default, the same game again."""
        game = game or self.game
        # Only a session made here holds a demo, so a forged cookie cannot borrow a log-in's.
        if self.exists():
            self.session.delete()
        self.session = SessionStore()
        self.session.set_expiry(int(IDLE_LIFETIME.total_seconds()))
        self.session["demo"] = {
            "game": game,
            "seed": secrets.token_hex(SEED_BYTES),
            "state": write_position(GAMES[game].start(1)),
            "moves": [],
            "keys": [],
            "hinted": False,
        }
        self.session.create()

    def load(self, locked: bool = False) -> Table:
        if locked:
            key = self.session.session_key
            Session.objects.select_for_update().filter(session_key=key or "").exists()
            self.session = SessionStore(key)
        self.tape = Tape(bytes.fromhex(self._demo["seed"]))
        position = read_position(GAMES[self.game], self._demo["state"])
        return Table(
            game=self.game,
            venue=Venue.DEMO,
            position=position,
            seats=(unnamed_seat(),),
            seed_hash=self.tape.commitment,
            seed=self._demo["seed"] if position.turn is None else "",
            version=len(self._demo["moves"]),
            revision=len(self._demo["moves"]),
            waiting_since=timezone.now(),
            hinted=self._demo["hinted"],
        )

    def has_move(self, key: str) -> bool:
        return key in self._demo["keys"]

    def record(self) -> Record:
        seed, moves = bytes.fromhex(self._demo["seed"]), tuple(self._demo["moves"])
        return Record(GAMES[self.game], seed, (unnamed_seat().name,), moves)

    def _keep(self, change: Change) -> None:
        self._demo.update(state=write_position(change.after.position), hinted=change.after.hinted)
        if change.entry:
            self._demo["moves"].append(change.entry.data)
            self._demo["keys"].append(change.entry.key)
        self.session.save()

    @property
    def _demo(self) -> dict[str, Any]:
        if not self.exists():
            raise NoAccess(gettext_noop("This demo has ended. Reload the page for a new one."))
        demo: dict[str, Any] = self.session["demo"]
        return demo
