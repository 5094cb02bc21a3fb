"""Caddy with the project's own Caddyfile, serving https://localhost:PORT from its private CA."""

import os
import socket
import ssl

from tests.support import ROOT
from tests.support.programs import find_program
from tests.support.servers import Server

ONLY_ONE_PORT_ON_LOOPBACK = ["admin off", "default_bind 127.0.0.1", "auto_https disable_redirects"]


class Proxy(Server):
    """Fill `sites` before starting it."""

    name = "localhost"

    def __init__(self, port=None):
        self.program = find_program("caddy")
        super().__init__(port)
        self.url = f"https://{self.name}:{self.port}"
        self.authority = self.folder / "caddy/pki/authorities/local/root.crt"
        self.sites = []

    def command(self):
        return [self.program, "run", "--config", ROOT / "deploy/Caddyfile"]

    def process_options(self):
        env = {
            "PATH": os.environ["PATH"],
            **dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self.folder)),
            "YAMS_SITE_URL": self.url,
            "YAMS_UPSTREAMS": " ".join(f"127.0.0.1:{site.port}" for site in self.sites),
            "CADDY_EXTRA_OPTIONS": "\n".join(ONLY_ONE_PORT_ON_LOOPBACK),
        }
        return super().process_options() | {"env": env}

    def is_ready(self):
        try:
            tls = ssl.create_default_context(cafile=self.authority)
            with socket.create_connection(("127.0.0.1", self.port), timeout=5) as connection:
                tls.wrap_socket(connection, server_hostname=self.name).close()
        except OSError:
            return False
        return True


class PlainProxy(Proxy):
    """Some other proxy, or a tunnel. `directives` go in its `reverse_proxy` block."""

    name = "family.test"

    def __init__(self, *directives):
        super().__init__()
        self.directives = directives

    def serve(self, site):
        self.sites = [site]
        return self.start()

    def command(self):
        lines = ["{", "skip_install_trust", "local_certs", *ONLY_ONE_PORT_ON_LOOPBACK, "}"]
        lines += [self.url, "reverse_proxy {$YAMS_UPSTREAMS} {", *self.directives, "}"]
        (self.folder / "Caddyfile").write_text("\n".join(lines))
        return [self.program, "run", "--config", self.folder / "Caddyfile"]
