"""What `yams serve` prints once it is ready."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from django.conf import settings

from accounts.mail import mail_stays_here
from plumbing import interfaces
from yams_site.server import network


def welcome(host: str, port: int, first_admin_path: str = "") -> str:
    here = f"http://{network.local_name(host)}:{port}/"
    if settings.SITE_URL:
        lines = [f"Yams is at {settings.SITE_URL}/ (listening on {host}, port {port})"]
    else:
        lines = [f"Yams is at {here}", *_for_phones(host, port)]
    if mail_stays_here():
        printed = "printed here, and " if sys.stdout.isatty() else ""
        lines.append(f"Mail is {printed}saved in {settings.DATA_DIR / 'mail'}")
    else:
        lines.append(f"Mail goes through {settings.EMAIL_HOST}:{settings.EMAIL_PORT}")
    if first_admin_path:
        link = (settings.SITE_URL or here.rstrip("/")) + first_admin_path
        lines.append(f"This site has no admin yet. To become it, open this link:\n  {link}")
        if not settings.SITE_URL and (origin := interfaces.network_origin()):
            lines.append(f"or, on another device:\n  {origin}{first_admin_path}")
    lines.append(f"To make an admin, who logs in at /admin/: {_own_command()} createsuperuser")
    lines.append("Ctrl+C stops the server.")
    return "\n".join(lines)


def _for_phones(host: str, port: int) -> list[str]:
    if host in network.EVERY_INTERFACE:
        return [
            f"Phones on this network: http://{address}:{port}/"
            for address in interfaces.network_addresses()
        ] or ["This machine is on no network, so phones cannot reach it."]
    if host in {"127.0.0.1", "localhost", "::1"}:
        return ["No other device can open its links. For phones, start it with --host 0.0.0.0"]
    return []


def _own_command() -> str:
    program = Path(sys.argv[0]).absolute()
    if shutil.which("yams") == str(program):
        words = ["yams"]
    else:
        shown = os.path.relpath(program) if program.is_relative_to(Path.cwd()) else str(program)
        words = [sys.executable, shown] if program.suffix == ".py" else [shown]
    # Typed in another terminal, the command must still find this site's database.
    folder = f"YAMS_DATA_DIR={shlex.quote(str(settings.DATA_DIR))} "
    return (folder if os.environ.get("YAMS_DATA_DIR") else "") + shlex.join(words)
