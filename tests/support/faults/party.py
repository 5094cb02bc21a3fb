"""An event's host and phones, which go through the site's own pages and sockets."""

import asyncio
import csv
import io
import re
import time
from collections.abc import Sequence

from games.rules.sheet import SheetRules
from tests.support.faults.crowd import until
from tests.support.faults.page import Message, Page
from tests.support.site import Site
from tests.support.visitor import Page as Document
from tests.support.visitor import Visitor

BEFORE_THE_BOX = ({"move": "roll"}, {"move": "keep", "slots": [0, 3]}, {"move": "roll"})


def taps_for(rules: SheetRules) -> list[Message]:
    """A whole sheet, five taps a turn."""
    return [
        tap
        for box in rules.boxes
        for tap in (*BEFORE_THE_BOX, {"move": "choose", "box": box}, {"move": "pass"})
    ]


class EventPage(Page):
    """Any page of an event, with what static/js/event/follow.js would keep up to date."""

    def __init__(self, sites: Sequence[Site], number: int, visitor: Visitor) -> None:
        super().__init__([site.port for site in sites], 0, number, "")
        self.visitor = visitor
        self.news: Message = {"html": "", "stage": ""}
        self.heard: list[tuple[float, str]] = []

    def open(self, path: str) -> None:
        self.follow(self.visitor.open(path))

    def follow(self, page: Document) -> None:
        """The next connection goes to that page's socket."""
        self.path = page.having("data-socket")[-1]["data-socket"]
        self.cookie = "; ".join(f"{each.name}={each.value}" for each in self.visitor.cookies)
        if game := re.search(r"/games/(\d+)/", self.path):
            self.game_id = int(game[1])

    @property
    def ends_at(self) -> float:
        """Of the round, in seconds since 1970; or 0."""
        ends = re.search(r'data-ends="(\d+)"', self.news["html"])
        return int(ends[1]) / 1000 if ends else 0

    async def _hear(self, message: Message) -> None:
        if message["type"] == "event":
            self.news = message
            self.heard.append((time.monotonic(), message["html"]))
        elif message["type"] == "beat" and "revision" not in message:
            return
        await super()._hear(message)


class Phone(EventPage):
    def __init__(self, sites: Sequence[Site], number: int) -> None:
        super().__init__(sites, number, Visitor(sites[number % len(sites)].url))
        self.name = f"Player {number}"

    def join(self, code: str) -> None:
        form = self.visitor.open(f"/join/{code}/")
        self.follow(self.visitor.submit(form, form.having("name", "name")[0], name=self.name))

    async def go_to_the_table(self) -> None:
        """Once its socket says that the round has started."""
        await until(lambda: self.news["stage"] == "round 1", f"{self.name} to hear of the start")
        await asyncio.to_thread(self.open, self.news["url"])
        self.cut()
        await until(lambda: self.version == 0, f"{self.name} to reach the table")

    @property
    def rank(self) -> int:
        return int(re.search(r'data-rank="(\d+)"', self.news["html"])[1])


class Host(EventPage):
    def __init__(self, sites: Sequence[Site], **terms: object) -> None:
        super().__init__(sites, 0, Visitor(sites[0].url))
        session = sites[0].session_key(sites[0].make_user("HOST", credits=1000))
        self.visitor.cookies.set("sessionid", session)
        form = self.visitor.open("/events/")
        page = self.visitor.submit(form, form.having("name", "rounds")[0], **terms)
        self.url = page.url
        self.code = re.search(r"/join/(\w+)/", page.having("data-share")[0]["data-share"])[1]
        self.follow(page)

    def start(self) -> None:
        page = self.visitor.open(self.url)
        self.visitor.submit(page, page.having("data-start")[0])

    def ranks(self) -> dict[str, int]:
        text = self.visitor.get(f"{self.url}results.csv").content.decode("utf-8-sig")
        return {row["name"]: int(row["rank"]) for row in csv.DictReader(io.StringIO(text))}
