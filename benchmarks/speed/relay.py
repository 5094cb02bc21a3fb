"""The baselines: Channels consumers with no database and no rendering, on the site's own server.

Each takes a move as a page sends it, and sends one message of a given size to its table's four
sockets. Like the site, neither goes to the database thread on a dispatch. Unlike the site,
neither acknowledges the move.

- The bare relay uses a group: on the pub/sub layer with Redis, and otherwise on the in-memory
  layer, without that layer's scan of every channel on each message.
- The direct relay is stricter. It hands the message straight to the sockets, as the site does
  within one process, and it leaves Redis out altogether, which the site cannot.
"""

import argparse
from collections import defaultdict
from typing import Any

import django
import msgspec
from channels.consumer import get_handler_name
from channels.generic.http import AsyncHttpConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import InMemoryChannelLayer, channel_layers
from channels.routing import ProtocolTypeRouter, URLRouter
from channels_redis.pubsub import RedisPubSubChannelLayer
from django.conf import settings
from django.urls import path


class UnscannedLayer(InMemoryChannelLayer):
    def _clean_expired(self) -> None:
        """Nothing waits long enough to expire."""


class Relay(AsyncWebsocketConsumer):
    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        route = self.scope["url_route"]["kwargs"]
        self.table, self.size = route["table"], route["size"]
        await self.enter()
        await self.accept()
        await self.send('{"type":"hello"}')

    async def receive(self, text_data: str = "", bytes_data: bytes | None = None) -> None:
        version = msgspec.json.decode(text_data)["version"] + 1
        head = f'{{"type":"table","version":{version},"parts":"'
        await self.relay(head.ljust(self.size - 2, "x") + '"}')


class BareRelay(Relay):
    async def enter(self) -> None:
        await self.channel_layer.group_add(self.table, self.channel_name)

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.table, self.channel_name)

    async def relay(self, text: str) -> None:
        await self.channel_layer.group_send(self.table, {"type": "update", "text": text})

    async def update(self, event: dict[str, str]) -> None:
        await self.send(event["text"])


class DirectRelay(Relay):
    channel_layer_alias = ""
    tables: dict[str, list["DirectRelay"]] = defaultdict(list)

    async def enter(self) -> None:
        self.tables[self.table].append(self)

    async def disconnect(self, code: int) -> None:
        self.tables[self.table].remove(self)

    async def relay(self, text: str) -> None:
        for socket in self.tables[self.table]:
            await socket.send(text)


class Health(AsyncHttpConsumer):
    channel_layer_alias = ""

    async def handle(self, body: bytes) -> None:
        await self.send_response(200, b"ok")


def main() -> None:
    """Takes the arguments of `yams serve`, so that a `Site` can run it."""
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["serve"])
    parser.add_argument("--host")
    parser.add_argument("--port", type=int)
    options = parser.parse_args()
    django.setup()
    from yams_site.server import network
    from yams_site.server.web_server import WebServer

    url = settings.REDIS_URL
    channel_layers.set("default", RedisPubSubChannelLayer(hosts=[url]) if url else UnscannedLayer())
    routes = [
        path("bare/<table>/<int:size>/", BareRelay.as_asgi()),
        path("direct/<table>/<int:size>/", DirectRelay.as_asgi()),
    ]
    application = ProtocolTypeRouter({"http": Health.as_asgi(), "websocket": URLRouter(routes)})
    WebServer(application, network.listen(options.host, options.port), lambda: None).run()


if __name__ == "__main__":
    main()
