"""Pages take turns, so that however many are asked for, the sockets get their share of the CPU."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import TypeVar

from asgiref.sync import sync_to_async
from django.db import connections
from django.dispatch import receiver
from django.http import HttpRequest

from games.live.gate import Gate
from games.study.advice.address import PATH as ADVICE
from plumbing.addresses import client_address
from plumbing.threads import put_connection_away
from plumbing.waiting import slow_work_began

T = TypeVar("T")

pages = Gate(3)
# Tables without a socket send their moves as requests, and these do not queue behind pages.
moves = Gate(2)
probes = Gate(1)
# Anyone can ask the advice board anything, so a flood of questions gets a fifth of the time.
questions = Gate(1, rest=4)

THREADS_KEPT = 6

_idle_threads: list[ThreadPoolExecutor] = []
_end_turn: ContextVar[Callable[[], object] | None] = ContextVar("end_turn", default=None)


async def in_turn(request: HttpRequest, work: Callable[[], T]) -> T:
    """Runs `work` on a thread. If its visitor leaves while in line, it never runs."""

    def run(end_turn: Callable[[], object]) -> T:
        _end_turn.set(end_turn)
        try:
            return work()
        finally:
            _end_turn.set(None)
            put_connection_away()

    async with _gate_for(request).turn(_line_for(request)) as end:
        end_from_thread = partial(asyncio.get_running_loop().call_soon_threadsafe, end)
        with _free_thread() as thread:
            on_thread = sync_to_async(run, thread_sensitive=False, executor=thread)
            running = asyncio.create_task(on_thread(end_from_thread))
            try:
                return await asyncio.shield(running)
            except asyncio.CancelledError:
                # A thread cannot be stopped, so it keeps the turn though nobody wants its page.
                await asyncio.wait([running])
                raise


@contextmanager
def _free_thread() -> Iterator[ThreadPoolExecutor]:
    """Any number may be waiting for slow work, but only a few are kept afterwards."""
    thread = _idle_threads.pop() if _idle_threads else ThreadPoolExecutor(1, "page")
    try:
        yield thread
    finally:
        if len(_idle_threads) < THREADS_KEPT:
            _idle_threads.append(thread)
        else:
            thread.submit(connections.close_all)
            thread.shutdown(wait=False)


def _line_for(request: HttpRequest) -> tuple[str, bool]:
    """An event's 200 phones ask at once, and may share an address with people at other tables."""
    return client_address(request), request.path.startswith(("/events/", "/join/"))


def _gate_for(request: HttpRequest) -> Gate:
    if request.path == "/healthz":
        return probes
    if request.path.startswith(ADVICE):
        return questions
    from_script = request.headers.get("Accept") == "application/json"
    return moves if from_script and request.method == "POST" else pages


@receiver(slow_work_began)
def _let_another_page_run(**arguments: object) -> None:
    if end_turn := _end_turn.get():
        end_turn()
