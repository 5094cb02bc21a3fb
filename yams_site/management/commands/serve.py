from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser
from django.db import connection

from accounts import first_admin
from plumbing import interfaces
from yams_site import bundles, periodic, static_files
from yams_site.server import company, network, preparation
from yams_site.server.welcome import welcome


class Command(BaseCommand):
    help = "Brings the database up to date and serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in other devices (default: 127.0.0.1)"
        )
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        from yams_site.server.web_server import WebServer

        network.allow_many_sockets()
        # While this process gets ready, a proxy must find it closed, and choose another.
        listener = network.listen(host, port, at_once=False)
        port = listener.getsockname()[1]
        interfaces.open_port = port if host in network.EVERY_INTERFACE else None
        preparation.migrate()
        if stale := bundles.why_stale(settings.ASSETS_DIR / "static"):
            self.stderr.write(stale)
        with static_files.folder_lock():
            static_files.collect_if_changed()
            from yams_site.asgi import application
        first_admin_path = first_admin.link_path()
        connection.close()

        def on_ready() -> None:
            periodic.start()
            self.stdout.write(welcome(host, port, first_admin_path))
            self.stdout.flush()

        with company.serving():
            network.open_up(listener)
            WebServer(application, listener, on_ready).run()
