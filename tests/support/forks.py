"""Python processes forked from one that has the project loaded, which is most of a start."""

import functools
import json
import os
import select
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress

from tests.support import ROOT


class Parent:
    """It ends when this process does."""

    def __init__(self):
        self._orders, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "tests.support.fork_parent"],
                stdin=theirs,
                stdout=subprocess.DEVNULL,
                cwd=ROOT,
            )

    def fork(self, command, shortcuts, *, stdin, stdout, stderr, cwd, env):
        """Stands in for `subprocess.Popen([sys.executable, ...])`, given three open files.

        `shortcuts` names functions of `loaded_site`, which the fork calls first.
        """
        line, theirs = socket.socketpair()
        with theirs:
            files = (stdin, stdout, stderr, theirs)
            socket.send_fds(self._orders, [b"!"], [file.fileno() for file in files])
        order = {"argv": command[1:], "cwd": cwd, "env": env, "shortcuts": shortcuts}
        line.sendall(json.dumps(order, default=str).encode() + b"\n")
        return Fork(command, line)


@functools.cache
def parent():
    return Parent()


class Fork:
    def __init__(self, command, line):
        self.args, self._line = command, line
        self._status, self._reading = None, threading.Lock()
        self.pid = self._read_number()

    @property
    def returncode(self):
        return self.poll()

    def poll(self):
        with self._reading:
            if self._status is None and select.select([self._line], [], [], 0)[0]:
                self._status = self._read_number()
        return self._status

    def wait(self, timeout=None):
        select.select([self._line], [], [], timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self._status

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def _read_number(self):
        if not (number := self._line.recv(4, socket.MSG_WAITALL)):
            raise RuntimeError(f"The parent of {self.args} has ended: see what it printed.")
        return int.from_bytes(number, signed=True)

    def __del__(self):
        self._line.close()
