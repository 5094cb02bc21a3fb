from typing import Any

from django.core.management import BaseCommand, CommandParser, call_command

from yams_site import static_files


class Command(BaseCommand):
    help = "Brings the database up to date and serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        from daphne.server import Server

        call_command("migrate", interactive=False, verbosity=0)
        with static_files.folder_lock():
            static_files.collect_if_changed()
            from yams_site.asgi import application

        self.stdout.write(f"Yams is at http://{host}:{port}/")
        self.stdout.flush()
        Server(
            application,
            endpoints=[f"tcp:port={port}:interface={host}"],
            websocket_max_message_size=16 * 1024,
        ).run()
