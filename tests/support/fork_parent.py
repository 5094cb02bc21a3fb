"""The process behind a `forks.Parent`: it loads once what each of its forks would have to."""

import atexit
import gc
import json
import os
import runpy
import signal
import socket
import sys
import threading
import traceback
from contextlib import suppress
from importlib import import_module

from tests.support import loaded_site
from tests.support.stack_room import with_room

LIBRARIES = [
    "autobahn.twisted.websocket",
    "django.contrib.admin",
    "django.contrib.postgres",
    "django.core.management.commands.migrate",
    "django.core.handlers.asgi",
    "django.test",
    "fido2.server",
    "filelock",
    "jinja2",
    "msgspec",
    "paypalrestsdk",
    "psutil",
    "psycopg",
    "psycopg_pool",
    "pytest",
    "redis.asyncio",
    "requests",
    "segno",
    "twisted.internet.endpoints",
    "twisted.web.server",
]


def serve(orders):
    """Returns only in a fork, with what that is to run."""
    signal.signal(signal.SIGCHLD, _reap)
    while descriptors := _next_order(orders):
        if not os.fork():
            orders.close()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            *streams, line = descriptors
            return fork_and_watch(streams, socket.socket(fileno=line))
        for descriptor in descriptors:
            os.close(descriptor)
    os._exit(0)


def _reap(*_):
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _next_order(orders):
    """Three streams and a line to the tests, unless these have ended."""
    with suppress(ConnectionError):
        return socket.recv_fds(orders, 1, 4)[1]


def fork_and_watch(streams, line):
    """Stays behind to report the fork's id and its status, and to end it if the tests end."""
    with line.makefile() as text:
        order = json.loads(text.readline())
    pid = os.fork()
    for number, stream in enumerate(streams):
        if not pid:
            os.dup2(stream, number)
        os.close(stream)
    if not pid:
        line.close()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        return order

    def end_with_the_tests():
        with suppress(OSError):
            line.recv(1)
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)

    threading.Thread(target=end_with_the_tests).start()
    with suppress(OSError):
        line.sendall(pid.to_bytes(4))
        line.sendall(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]).to_bytes(4, signed=True))
    os._exit(0)


def become(argv, cwd, env, shortcuts):
    """Returns the exit status."""
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    try:
        if not loaded_site.take_settings():
            # How a real start takes bad settings is what some tests are about.
            os.execv(sys.executable, [sys.executable, *argv])
        for shortcut in shortcuts:
            getattr(loaded_site, shortcut)()
        if argv[0] == "-m":
            sys.argv = argv[1:]
            runpy.run_module(argv[1], run_name="__main__")
        else:
            sys.argv = argv
            runpy.run_path(argv[0], run_name="__main__")
    except SystemExit as end:
        if not isinstance(end.code, int | None):
            print(end.code, file=sys.stderr)
            return 1
        return end.code or 0
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


def main():
    gc.set_threshold(20_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.dont_write_bytecode = False
    for module in LIBRARIES:
        import_module(module)
    loaded_site.load()
    assert threading.active_count() == 1, "a fork would lack this thread"
    gc.freeze()

    order = serve(socket.socket(fileno=os.dup(0)))
    # Last of all, instead of taking every module apart.
    atexit.register(lambda: (sys.stdout.flush(), sys.stderr.flush(), os._exit(status)))
    status = with_room(become, **order)


if __name__ == "__main__":
    main()
