"""Python processes forked from one that has the libraries loaded, which is most of a start."""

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
    """Has `modules` imported too, under the settings in `env`. It ends when this process does."""

    def __init__(self, *modules, env=None):
        self.env = env
        self._orders, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "tests.support.fork_parent", *modules],
                stdin=theirs,
                stdout=subprocess.DEVNULL,
                cwd=ROOT,
                env=env,
            )

    def fork(self, command, *, stdin, stdout, stderr, cwd, env):
        """Stands in for `subprocess.Popen([sys.executable, ...])`, given three open files."""
        line, theirs = socket.socketpair()
        with theirs:
            files = (stdin, stdout, stderr, theirs)
            socket.send_fds(self._orders, [b"!"], [file.fileno() for file in files])
        order = {"argv": command[1:], "cwd": cwd, "env": env}
        line.sendall(json.dumps(order, default=str).encode() + b"\n")
        return Fork(command, line)

    def wait_until_loaded(self):
        if not self._orders.recv(1, socket.MSG_PEEK):
            raise RuntimeError(f"{self._process.args} has ended: see what it printed.")

    def close(self):
        self._orders.shutdown(socket.SHUT_WR)
        self._process.wait()
        self._orders.close()


@functools.cache
def plain_parent():
    """Its forks read their own settings, and import the project afresh."""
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
