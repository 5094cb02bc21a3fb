"""The listening socket, and the addresses at which it is reached."""

import contextlib
import errno
import os
import socket
import sys
from collections.abc import Iterator

from django.core.management import CommandError

EVERY_INTERFACE = {"0.0.0.0", "::"}
OPEN_FILES = 65_536
# Short enough to be worked through before its pages give up, after 10 seconds. Otherwise the server
# would greet only those who have gone. The rest of a crowd waits outside, where TCP tries again.
BACKLOG = 512


def listen(host: str, port: int, at_once: bool = True) -> socket.socket:
    """Without `at_once`, it takes the port but refuses connections until `open_up`."""
    if not 0 <= port <= 65535:
        raise CommandError(f"--port must be from 0 to 65535, not {port}.")
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    with _explaining(listener, host, port):
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if listener.family == socket.AF_INET6:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, host != "::")
        listener.bind((host, port))
    listener.setblocking(False)
    if at_once:
        open_up(listener)
    return listener


def open_up(listener: socket.socket) -> None:
    with _explaining(listener, *listener.getsockname()[:2]):
        listener.listen(BACKLOG)


@contextlib.contextmanager
def _explaining(listener: socket.socket, host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, TypeError, ValueError) as error:
        listener.close()
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use, perhaps by another Yams. "
                "Stop that program, or choose another port with --port."
            ) from None
        if number == errno.EACCES:
            raise CommandError(f"This user may not use port {port}. Try --port 8000.") from None
        raise CommandError(
            f"Cannot listen on {host!r}. --host takes an address of this machine, "
            "such as 127.0.0.1, or 0.0.0.0 for all of them."
        ) from None


def local_name(host: str) -> str:
    """The host as it is written in an address on this machine."""
    if host in EVERY_INTERFACE:
        return "127.0.0.1"
    return f"[{host}]" if ":" in host else host


def allow_many_sockets() -> None:
    """The usual limit of 1,024 open files is the first thing that a busy site runs into."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no ceiling, yet refuses more than 10,240.
    for wanted in (hard,) if hard != resource.RLIM_INFINITY else (OPEN_FILES, 10_240):
        if soft != resource.RLIM_INFINITY and wanted > soft:
            with contextlib.suppress(ValueError, OSError):
                return resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
