"""Finds the outside programs that some tests need, and free ports to run them on."""

import glob
import os
import shutil
import socket
import time

INSTALL = {
    "chromium": "apt install chromium, or brew install chromium",
    "firefox-esr": "apt install firefox-esr",
    "geckodriver": "micromamba install -c conda-forge geckodriver, or brew install geckodriver",
    "WebKitWebDriver": "apt install webkit2gtk-driver",
    "Xvfb": "apt install xvfb",
    "npm": "apt install npm, or brew install node",
    "postgres": "apt install postgresql, or brew install postgresql",
    "redis-server": "apt install redis-server, or brew install redis",
    "caddy": "apt install caddy, or brew install caddy",
    "docker-compose": "apt install docker-compose, or brew install docker-compose",
    "the repository's history": "git clone, or git fetch --unshallow",
    "python-newest": "link the newest Python to that name on PATH",
    "uv": "scripts/test puts it on PATH",
    "msgfmt": "apt install gettext, or brew install gettext",
}
OTHER_NAMES = {"chromium": ["chromium-browser", "google-chrome"], "firefox-esr": ["firefox"]}


class MissingProgram(Exception):
    def __init__(self, name):
        super().__init__(f"needs {name} ({INSTALL.get(name, 'put it on PATH')})")


def find_program(name):
    # Debian keeps PostgreSQL's server programs off PATH.
    folders = [os.environ["PATH"], *sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True)]
    for candidate in [name, *OTHER_NAMES.get(name, [])]:
        if path := shutil.which(candidate, path=os.pathsep.join(folders)):
            return path
    raise MissingProgram(name)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, timeout=90):
    """Returns the first true result of `condition`."""
    deadline, pause = time.monotonic() + timeout, 0.005
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}")
        time.sleep(pause := min(1.5 * pause, 0.05))
    return result
