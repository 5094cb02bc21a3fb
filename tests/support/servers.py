"""Throwaway PostgreSQL and Redis servers on loopback. Each keeps its port across restarts."""

import contextlib
import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psutil
import psycopg
import redis

from tests.support.programs import find_program, free_port, wait_until


class Server:
    """A child process with a port, a folder and a log. `with` starts it and cleans up after it."""

    stop_signal = signal.SIGTERM

    def __init__(self, port=None):
        self.port = port or free_port()
        self.folder = Path(tempfile.mkdtemp(prefix=f"yams-{type(self).__name__.lower()}-"))
        self.log_path = self.folder / "output.log"
        self.process = None

    def command(self):
        raise NotImplementedError

    def is_ready(self):
        raise NotImplementedError

    def process_options(self):
        return {"cwd": self.folder}

    def spawn(self, command, **options):
        return subprocess.Popen(command, **options)

    def launch(self):
        """Starts the process without waiting for it to answer."""
        with open(os.devnull) as nothing, self.log_path.open("ab") as log:
            streams = {"stdin": nothing, "stdout": log, "stderr": log}
            self.process = self.spawn(self.command(), **streams, **self.process_options())
        return self

    def wait_until_ready(self):
        def ready():
            if not self.running:
                raise RuntimeError(f"{type(self).__name__} stopped:\n{self.log()}")
            return self.is_ready()

        wait_until(ready, f"{type(self).__name__} on port {self.port}")
        return self

    def start(self):
        return self.launch().wait_until_ready()

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def log(self):
        return self.log_path.read_text(errors="replace") if self.log_path.exists() else ""

    def stop(self):
        if self.running:
            self.process.send_signal(self.stop_signal)
            try:
                self.process.wait(20)
            except subprocess.TimeoutExpired:
                self.kill()

    def kill(self):
        """SIGKILL, for the process and its children."""
        if self.running:
            children = psutil.Process(self.process.pid).children(recursive=True)
            self.process.kill()
            self.process.wait()
            for child in children:
                with contextlib.suppress(psutil.NoSuchProcess):
                    child.kill()
            psutil.wait_procs(children, timeout=5)

    def restart(self):
        self.stop()
        return self.start()

    def close(self):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *exception):
        self.close()


class Postgres(Server):
    """`durable=True` keeps fsync on, as a benchmark should."""

    stop_signal = signal.SIGINT

    def __init__(self, port=None, durable=False):
        self.programs = Path(find_program("postgres")).resolve().parent
        super().__init__(port)
        self.durable = durable
        self.url = self.url_of("postgres")
        self._numbers = itertools.count(1)
        # PostgreSQL refuses to run as root.
        self._account = {"user": "nobody"} if os.geteuid() == 0 else {}
        if self._account:
            shutil.chown(self.folder, "nobody")
        initdb = [self.programs / "initdb", "data", "--username=yams", "--auth=trust"]
        initdb += ["--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run(initdb, check=True, capture_output=True, **self.process_options())

    def process_options(self):
        return super().process_options() | self._account

    def command(self):
        return [
            *(self.programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port)),
            *("-c", "unix_socket_directories=", "-c", "max_connections=200"),
            *("-c", f"fsync={'on' if self.durable else 'off'}"),
        ]

    def is_ready(self):
        try:
            psycopg.connect(self.url, connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True

    def url_of(self, database):
        return f"postgres://yams@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The address of a new, empty database."""
        name = f"yams_{next(self._numbers)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url_of(name)


class Redis(Server):
    def __init__(self, port=None):
        self.program = find_program("redis-server")
        super().__init__(port)
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def is_ready(self):
        try:
            with redis.Redis.from_url(self.url, retry=None) as client:
                return client.ping()
        except redis.RedisError:
            return False
