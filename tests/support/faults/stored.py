"""What the database holds. Runs beside a site: see `beside.call`."""

from typing import Any

from django.utils import timezone

from chat.models import Message
from games import display
from games.models import Game, Move
from games.play.stores.database import GameStore
from games.rules.record import RefusedMove
from games.table import Mode, Viewer
from games.table.authority import wait_at


def true_pages(game_ids: list[int]) -> list[dict[str, Any]]:
    """For each game, its chat and what each seat should see, drawn afresh."""
    pages = []
    for game_id in game_ids:
        table = GameStore(game_id).load()
        wait = wait_at(table, timezone.now())
        viewers = [Viewer(Mode.LIVE, seat) for seat in range(len(table.seats))]
        seats = [display.draw_parts(display.View(table, viewer, "en", wait)) for viewer in viewers]
        chat = Message.objects.filter(game_id=game_id).order_by("number")
        pages.append({"seats": seats, "chat": list(chat.values_list("text", flat=True))})
    return pages


def logs(game_ids: list[int]) -> list[dict[str, Any]]:
    return [
        {
            "moves": list(Move.objects.filter(game_id=pk).values("key", "number", "data")),
            "chat": list(Message.objects.filter(game_id=pk).values("key", "text")),
        }
        for pk in game_ids
    ]


def games_from_forms() -> list[int]:
    return list(Game.objects.exclude(creation_key="").values_list("pk", flat=True))


def replay_faults() -> list[str]:
    faults = []
    for game_id in Game.objects.values_list("pk", flat=True):
        store = GameStore(game_id)
        table, record = store.load(), store.record()
        try:
            if (record.replay().position, len(record.moves)) != (table.position, table.version):
                faults.append(f"The log of game {game_id} does not lead to its saved state.")
        except RefusedMove as refusal:
            faults.append(f"The log of game {game_id} breaks the rules at {refusal}")
    return faults
