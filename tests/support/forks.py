"""Python processes forked from one that has the libraries loaded, which is most of a start.

A fork reads its own settings and imports the project afresh.
"""

import gc
import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
from multiprocessing.reduction import DupFd

# None of these reads a setting, opens a file or starts a thread when it is imported.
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
_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(LIBRARIES)


class Fork:
    """Stands in for `subprocess.Popen([sys.executable, ...])`, given three open files."""

    def __init__(self, command, *, stdin, stdout, stderr, cwd, env):
        streams = [_Passed(file) for file in (stdin, stdout, stderr)]
        arguments = (list(map(str, command[1:])), streams, cwd, env)
        self._process = _context.Process(target=_become, args=arguments, daemon=True)
        self._process.start()
        self.args, self.pid = command, self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


class _Passed:
    """An open file, which arrives in the fork as its number there."""

    def __init__(self, file):
        self.file = file

    def __reduce__(self):
        return _arrive, (DupFd(self.file.fileno()),)


def _arrive(duplicate):
    return duplicate.detach()


def _become(argv, streams, cwd, env):
    from django.conf import settings

    assert not settings.configured, "one of LIBRARIES has read the tests' own settings"
    gc.freeze()
    gc.set_threshold(20_000)
    for number, passed in enumerate(streams):
        os.dup2(passed, number)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.dont_write_bytecode = False
    if argv[0] == "-m":
        sys.argv = argv[1:]
        runpy.run_module(argv[1], run_name="__main__")
    else:
        sys.argv = argv
        runpy.run_path(argv[0], run_name="__main__")
