"""`yams serve` with a socket that does as it is told, to try the server's own limits."""

import asyncio
import os
import sys

import django
from django.core.management import execute_from_command_line


async def obedient_socket(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    while (message := await receive())["type"] == "websocket.receive":
        text = message["text"]
        if text == "flood":
            for _ in range(2000):
                await send({"type": "websocket.send", "text": "x" * 50_000})
                await asyncio.sleep(0)
            print("flood sent", flush=True)
        elif text == "large":
            await send({"type": "websocket.send", "text": "x" * 200_000})
        elif text == "stall":
            await asyncio.sleep(60)
        else:
            await asyncio.sleep(0.001)
            await send({"type": "websocket.send", "text": str(len(text))})


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "yams_site.settings"
    django.setup()
    import yams_site.server.web_server  # noqa: F401  (Twisted's reactor must be the first)
    from yams_site import sockets
    from yams_site.server import protocols

    protocols.STALLED_SECONDS = 1
    sockets.sockets = obedient_socket
    execute_from_command_line(sys.argv)
