"""The websocket routes."""

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import re_path

from chat.socket import ChattingTableSocket
from games.live.event_sockets import EventScreenSocket, EventSocket, EventTableSocket
from games.live.list_socket import ListSocket
from games.live.screen_socket import ScreenSocket
from games.live.table_socket import TableSocket

GAME = r"^ws/games/(?P<game_id>[0-9]{1,18})/"
EVENT = r"^ws/events/(?P<event_id>[0-9]{1,18})/"


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = ""

    async def connect(self) -> None:
        await self.close()


routes: dict[str, Any] = {
    GAME + r"(?P<mode>live)/\Z": ChattingTableSocket,
    GAME + r"(?P<mode>local|solo)/\Z": TableSocket,
    GAME + r"watch/(?P<token>[A-Za-z0-9_-]+)/\Z": TableSocket,
    r"^ws/games/\Z": ListSocket,
    r"^ws/tv/(?P<token>[A-Za-z0-9_-]+)/\Z": ScreenSocket,
    EVENT + r"\Z": EventSocket,
    EVENT + r"games/(?P<game_id>[0-9]{1,18})/(?P<mode>solo)/\Z": EventTableSocket,
    EVENT + r"tv/(?P<token>[A-Za-z0-9_-]+)/\Z": EventScreenSocket,
    "": NoSuchSocket,
}
sockets = URLRouter([re_path(pattern, socket.as_asgi()) for pattern, socket in routes.items()])
