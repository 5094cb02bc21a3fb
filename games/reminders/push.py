"""Web Push, for any browser that has subscribed."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import translation

from games.models import Connection, PushSubscription
from games.reminders import courier, subscriptions, words
from games.reminders.waits import Wait
from games.table import Seat, Table

# How long a service keeps a notice for a phone that is switched off.
KEPT_FOR = timedelta(days=3)
BODY_LENGTH = 800  # a push holds 4 KB, whatever letters the names have


class Push:
    name = "push"
    is_prompt = True

    def addresses(self, player: Seat) -> Sequence[PushSubscription]:
        return subscriptions.of_player(player)

    def in_the_way(self, pages: QuerySet[Connection], table: Table) -> QuerySet[Connection]:
        return pages.filter(game_id=table.id)

    def send(self, addresses: Sequence[PushSubscription], wait: Wait) -> bool:
        path, left = words.path(wait), words.time_left(wait)
        kept_for = KEPT_FOR if left is None else min(left, KEPT_FOR)
        for device in addresses:
            with translation.override(device.language):
                notice = {
                    "title": words.headline(wait),
                    "body": "\n".join(words.lines(wait))[:BODY_LENGTH],
                    "lang": device.language,
                    "url": path,
                    "tag": f"game-{wait.table.id}",
                }
            courier.send(courier.Parcel(device, notice, kept_for))
        return True  # the courier does its own trying again
