"""Pages take turns, so that however many are asked for, the sockets get their share of the CPU."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from typing import TypeVar

from asgiref.sync import sync_to_async
from django.db import close_old_connections
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.addresses import client_address
from accounts.waiting import slow_work_began
from games.live.gate import Gate

T = TypeVar("T")

pages = Gate(3)
# Tables without a socket send their moves as requests, and these do not queue behind pages.
moves = Gate(2)
probes = Gate(1)

_end_turn: ContextVar[Callable[[], object] | None] = ContextVar("end_turn", default=None)


async def in_turn(request: HttpRequest, work: Callable[[], T]) -> T:
    """Runs `work` on the request's thread. If its visitor leaves while in line, it never runs."""

    def run(end_turn: Callable[[], object]) -> T:
        _end_turn.set(end_turn)
        try:
            return work()
        finally:
            _end_turn.set(None)
            close_old_connections()

    async with _gate_for(request).turn(client_address(request)) as end:
        end_from_thread = partial(asyncio.get_running_loop().call_soon_threadsafe, end)
        running = asyncio.create_task(sync_to_async(run)(end_from_thread))
        try:
            return await asyncio.shield(running)
        finally:
            # A thread cannot be stopped, so it keeps the turn even if nobody waits for its page.
            await asyncio.wait([running])


def _gate_for(request: HttpRequest) -> Gate:
    if request.path == "/healthz":
        return probes
    from_script = request.headers.get("Accept") == "application/json"
    return moves if from_script and request.method == "POST" else pages


@receiver(slow_work_began)
def _let_another_page_run(**arguments: object) -> None:
    if end_turn := _end_turn.get():
        end_turn()
