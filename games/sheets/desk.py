"""A browser's work in the editor. It lies in the session, which logging in keeps."""

from typing import Any

from django.contrib.sessions.backends.base import SessionBase

from games import limits
from games.rules.design import Design
from games.rules.design_json import as_text, design_in

DRAFTS = "sheet_drafts"
TRIAL = "sheet_on_trial"
WANTED = "sheet_to_keep"


class Desk:
    """One draft for each sheet that was started from, under that sheet's key."""

    def __init__(self, session: SessionBase) -> None:
        self.session = session

    @property
    def _drafts(self) -> dict[str, Any]:
        return dict(self.session.get(DRAFTS, {}))

    def fields(self, source: str) -> str | None:
        """The editor's form as it was last seen, faults and all."""
        found: str | None = self._drafts.get(source, {}).get("fields")
        return found

    def designs(self, even_faulty: bool = False) -> dict[str, Design]:
        """The latest first."""
        return {
            source: design_in(each["sheet"])
            for source, each in reversed(self._drafts.items())
            if even_faulty or not each["faulty"]
        }

    def put(self, source: str, fields: str, design: Design, faulty: bool) -> None:
        others = [item for item in self._drafts.items() if item[0] != source]
        draft = source, {"fields": fields, "sheet": as_text(design), "faulty": faulty}
        self.session[DRAFTS] = dict([*others, draft][-limits.SHEET_DRAFTS :])

    def discard(self, source: str) -> None:
        if source in self._drafts:
            self.session[DRAFTS] = {k: each for k, each in self._drafts.items() if k != source}

    def note_kept(self, design: Design, key: str) -> None:
        """Its drafts are done with, and a game that tries one leads to the kept sheet."""
        for source, drafted in self.designs().items():
            if drafted == design:
                self.discard(source)
                game_id, tried = self.session.get(TRIAL, (0, ""))
                if tried == source:
                    self.note_trial(game_id, key)

    def want(self, key: str) -> None:
        """Note a sheet to keep as soon as its visitor has logged in."""
        self.session[WANTED] = key

    def take_wish(self, key: str) -> bool:
        return self.session.get(WANTED) == key and bool(self.session.pop(WANTED))

    def note_trial(self, game_id: int, source: str) -> None:
        self.session[TRIAL] = [game_id, source]

    def tried_in(self, game_id: int) -> str:
        """The source of the draft that this game tries, or ""."""
        trial, source = self.session.get(TRIAL, (0, ""))
        return str(source) if trial == game_id else ""
