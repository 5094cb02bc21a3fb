"""Writing and reading a table's messages."""

import unicodedata
from collections.abc import Collection
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_noop

from chat import unread
from chat.models import MAX_LENGTH, REACTIONS, Message
from games.bus import bus
from games.models import Game
from games.play.stores.database import GameStore
from games.seats.blocks import Sender
from games.table import Actor, Table
from games.table.authority import viewer_of
from games.table.refusals import NotAllowed
from plumbing.prepared import prepared
from plumbing.text import tidy

RECENT = 50
MESSAGES_PER_WINDOW = 15
WINDOW = timedelta(seconds=10)


class Line(NamedTuple):
    number: int
    author_id: int | None
    name: str
    text: str
    guest_seat: int | None = None
    browser: str = ""  # a guest's

    @property
    def sender(self) -> Sender:
        return self.author_id or self.browser

    def seat_at(self, table: Table) -> int | None:
        return self.guest_seat if self.author_id is None else table.seat_of(self.author_id)

    def name_at(self, table: Table) -> str:
        """What the table calls the author. One who has left it goes by username."""
        seat = self.seat_at(table)
        return self.name if seat is None else table.names[seat]


def chat_topic(game_id: int) -> str:
    """Its events are a new Line, or None when messages were removed."""
    return f"chat.{game_id}"


def clean_text(text: object) -> str:
    if not isinstance(text, str) or not (text := tidy(text)):
        raise NotAllowed(gettext_noop("Type a message first."))
    if len(text) > MAX_LENGTH:
        raise NotAllowed(
            gettext_noop("A message can have up to %(limit)s characters."), limit=MAX_LENGTH
        )
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise NotAllowed(gettext_noop("The message has characters that are not text."))
    return text


def post(game_id: int, actor: Actor, key: str, text: str) -> None:
    """Store a message and tell the table. The same key again changes nothing."""
    with GameStore(game_id).lock() as table:
        seat = viewer_of(table, actor).seat
        if seat is None:
            raise NotAllowed(gettext_noop("Only those with a seat can chat."))
        if table.is_lobby:
            raise NotAllowed(gettext_noop("The chat opens when the game starts."))
        if Message.objects.filter(game_id=game_id, key=key).exists():
            return
        author_id, name = table.seats[seat].user_id, table.seats[seat].name
        guest_seat = None if author_id else seat
        own = Q(author=author_id) if author_id else Q(game_id=game_id, guest_seat=seat)
        lately = Message.objects.filter(own, sent_at__gt=timezone.now() - WINDOW)
        if lately.count() >= MESSAGES_PER_WINDOW:
            raise NotAllowed(gettext_noop("Too many messages at once. Wait a few seconds."))
        line = Line(_advance(game_id), author_id, name, text, guest_seat, table.seats[seat].browser)
        Message.objects.create(
            game_id=game_id,
            number=line.number,
            author_id=author_id,
            guest_seat=guest_seat,
            guest_name="" if author_id else name,
            browser=line.browser,
            key=key,
            text=text,
        )
        transaction.on_commit(partial(bus.publish, chat_topic(game_id), line))
        if text not in REACTIONS:
            unread.announce(table, author_id, line.number)


@transaction.atomic
def remove(messages: QuerySet[Message]) -> None:
    game_ids = sorted(set(messages.values_list("game_id", flat=True)))
    messages.delete()
    for game_id in game_ids:
        _advance(game_id)
        transaction.on_commit(partial(bus.publish, chat_topic(game_id), None))


def revision(game_id: int) -> int:
    return Game.objects.values_list("chat_revision", flat=True).get(pk=game_id)


def lines(game_id: int, hidden: Collection[Sender], up_to: int) -> list[Line]:
    """The latest lines up to a number, oldest first."""
    users = [sender for sender in hidden if isinstance(sender, int)]
    browsers = [sender for sender in hidden if isinstance(sender, str)]
    rows = _latest(game_id, users, browsers, up_to, most=RECENT) if up_to else []
    return [Line(*row) for row in reversed(rows)]


@prepared
def _latest(
    game_id: int, hidden_users: list[int], hidden_browsers: list[str], up_to: int, *, most: int
) -> QuerySet[Message, Any]:
    messages = Message.objects.filter(game_id=game_id, number__lte=up_to).order_by("-number")
    shown = messages.exclude(author_id__in=hidden_users).exclude(browser__in=hidden_browsers)
    name = Coalesce("author__username", "guest_name")
    return shown.values_list("number", "author_id", name, "text", "guest_seat", "browser")[:most]


def _advance(game_id: int) -> int:
    Game.objects.filter(pk=game_id).update(chat_revision=F("chat_revision") + 1)
    return revision(game_id)
