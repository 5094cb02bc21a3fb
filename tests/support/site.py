"""A real `yams serve` process.

with Postgres() as postgres, Redis() as redis:
    shared = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
    with Site(**shared) as first, Site(**shared) as second:
        first.kill()
        first.start()
"""

import email
import email.policy
import functools
import http.client
import json
import os
import socket
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from tests.support import PASSWORD, ROOT, is_site_variable
from tests.support.forks import parent
from tests.support.programs import wait_until
from tests.support.servers import Server


@functools.cache
def real_password_hash():
    """Made once for all sites, since it takes a third of a second."""
    hasher = PBKDF2PasswordHasher()
    return hasher.encode(PASSWORD, hasher.salt())


@dataclass(frozen=True)
class SiteUser:
    site: "Site"
    id: int
    username: str
    email: str
    password: str = PASSWORD

    def __str__(self):
        return self.username


class Site(Server):
    """Capitalised arguments are environment variables.

    Sites share one secret key unless given another (`SECRET_KEY=""` has one generated), so
    that those on one database also share sessions. A fork hashes passwords with few iterations,
    unless `slow_hashes`.
    """

    # The tests switch this on. A benchmark measures a process that stands alone.
    forks = False

    def __init__(
        self, port=None, host="127.0.0.1", program=None, root=ROOT, slow_hashes=False, **env
    ):
        super().__init__(port)
        self.host = host
        self.url = f"http://127.0.0.1:{self.port}"
        self.root = root
        self.program = program or [sys.executable, root / "manage.py"]
        self.env = {name: value for name, value in os.environ.items() if not is_site_variable(name)}
        self.env |= {
            "DJANGO_SETTINGS_MODULE": "yams_site.settings",
            "SECRET_KEY": "only-for-tests-" + "0123456789" * 4,
            "YAMS_DATA_DIR": str(self.folder / "data"),
        }
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        self.env.pop("PYTEST_CURRENT_TEST", None)
        # Without cached bytecode, each start takes three times as long.
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)
        self.env |= {name: str(value) for name, value in env.items()}
        self.data_dir = Path(self.env["YAMS_DATA_DIR"])
        self.tracebacks_expected = False
        self.slow_hashes = slow_hashes
        self.is_prepared = False  # until its first start
        self._shell = None

    def command(self):
        return [*self.program, "serve", "--host", self.host, "--port", str(self.port)]

    def process_options(self):
        return super().process_options() | {"env": self.env}

    @property
    def _is_forked(self):
        is_ours = self.program == [sys.executable, ROOT / "manage.py"]
        # A fork has already imported what another path would replace.
        return self.forks and is_ours and self.env.get("PYTHONPATH") == os.environ.get("PYTHONPATH")

    def spawn(self, command, **options):
        if not self._is_forked:
            return subprocess.Popen(command, **options)
        shortcuts = [] if self.slow_hashes else ["hash_cheaply"]
        if self.is_prepared and command == self.command():
            self.is_prepared = False
            shortcuts.append("skip_preparation")
        return parent().fork(command, shortcuts, **options)

    def is_ready(self):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=10)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status < 500
        except (OSError, http.client.HTTPException):
            return False
        finally:
            connection.close()

    def mails(self, at_least=0):
        """The saved mails, oldest first. The text of one is `mail.get_body().get_content()`."""
        folder = self.data_dir / "mail"
        wait_until(lambda: len(list(folder.glob("*.eml"))) >= at_least, f"{at_least} mails", 30)
        return [
            email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
            for path in sorted(folder.glob("*.eml"))
        ]

    def run(self, *arguments, check=True):
        """Runs a `yams` command with this site's settings; returns the finished process."""
        command = [*self.program, *map(str, arguments)]
        with open(os.devnull) as nothing, TemporaryFile("w+") as out, TemporaryFile("w+") as errors:
            streams = {"stdin": nothing, "stdout": out, "stderr": errors}
            process = self.spawn(command, **streams, **self.process_options())
            try:
                status = process.wait()
            finally:
                process.kill()
            out.seek(0), errors.seek(0)
            done = subprocess.CompletedProcess(command, status, out.read(), errors.read())
        if check and done.returncode:
            raise RuntimeError(f"yams {arguments} failed:\n{done.stdout}{done.stderr}")
        return done

    def shell(self, code):
        """Runs Python beside the site, with every model imported; returns what it printed."""
        if self._shell is None:
            self._start_shell()
        print(json.dumps(textwrap.dedent(code)), file=self._line, flush=True)
        printed, error = json.loads(self._line.readline())
        if error:
            raise RuntimeError(error)
        return printed.strip()

    def _start_shell(self):
        ours, theirs = socket.socketpair()
        with ours, theirs:
            self._line = ours.makefile("rw")
            self._shell = self.spawn(
                [sys.executable, "-m", "tests.support.shell_worker"],
                stdin=theirs,
                stdout=theirs,
                stderr=sys.__stderr__,
                cwd=self.root,
                env=self.env,
            )

    def make_user(self, username, credits=50, **fields):
        if self.slow_hashes or not self._is_forked:
            fields = {"password": real_password_hash()} | fields
        printed = self.shell(f"""
            from tests.support.users import make_user
            user = make_user({username!r}, {credits!r}, **{fields!r})
            print(user.pk, user.username, user.email)
        """)
        pk, username, address = printed.split()
        return SiteUser(self, int(pk), username, address)

    def session_key(self, user):
        """Logs a user in, as on a new device; the result is the `sessionid` cookie."""
        return self.shell(f"""
            from tests.support.users import new_session_key
            print(new_session_key({str(user)!r}))
        """)

    def close(self):
        if self._shell is not None:
            self._shell.kill()
            self._shell.wait()
            self._line.close()
            self._shell = None
        super().close()
