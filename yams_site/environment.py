"""Reads the variables that need parsing. An error names the variable, but never a password."""

import importlib
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from plumbing.text import plain, tidy, unquoted

SMTP_BACKEND = "yams_site.mail.server.ServerBackend"
SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def verbatim(name: str) -> str:
    """For a key, which any change of spelling would make another key."""
    # A file's byte order mark, or a space before the =, ends up in the variable's name.
    spellings = [name, *(key for key in os.environ if tidy(key) == name)]
    values = (os.environ.get(key, "").removeprefix("\ufeff").strip() for key in spellings)
    return next(filter(None, values), "")


def text(name: str) -> str:
    value = unquoted(verbatim(name))
    if re.search("[\ud800-\udfff]", value):
        raise ImproperlyConfigured(f"{name} is not UTF-8 text. Save its file as UTF-8.")
    return value


def word(name: str) -> str:
    """A keyword, a number or an address, as ASCII would spell it."""
    return plain(text(name))


def choice(name: str, default: str, *others: str) -> str:
    value = word(name).lower() or default
    if value not in (default, *others):
        raise ImproperlyConfigured(f"{name} must be one of: {', '.join((default, *others))}.")
    return value


def switch(name: str) -> bool:
    value = word(name).lower()
    if value not in ("", "0", "1", "false", "true", "no", "yes", "off", "on"):
        raise ImproperlyConfigured(f"{name} must be 1 or 0.")
    return value in ("1", "true", "yes", "on")


def number(name: str, default: int, least: int, most: int) -> int:
    value = word(name) or str(default)
    if not re.fullmatch("[0-9]{1,9}", value) or not least <= int(value) <= most:
        raise ImproperlyConfigured(f"{name} must be a number from {least} to {most}.")
    return int(value)


def data_dir() -> Path:
    folder = Path(text("YAMS_DATA_DIR") or platformdirs.user_data_dir("yams")).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"YAMS_DATA_DIR: cannot make the folder {folder} ({error.strerror})."
        ) from None
    if not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(f"YAMS_DATA_DIR: this user cannot write in {folder}.")
    return folder.resolve()


def backup_dir() -> Path | None:
    """It need not exist yet: a disk that is away must not stop the games."""
    folder = text("YAMS_BACKUP_DIR")
    return Path(os.path.expanduser(folder)).resolve() if folder else None


def metrics_token() -> str:
    token = text("YAMS_METRICS_TOKEN")
    if not re.fullmatch("[!-~]*", token):
        raise ImproperlyConfigured("YAMS_METRICS_TOKEN must be ASCII, with no spaces.")
    return token


def email(name: str) -> str:
    address = word(name)
    if address and not re.fullmatch(r"[\w.+'-]+@[\w.-]+", address, re.ASCII):
        raise ImproperlyConfigured(f"{name} must look like dice@example.com.")
    return address


def site_url() -> str:
    """The site's origin, spelt as a browser sends it."""
    example = "https://dice.example.com, in ASCII and with no path"
    url = _url("YAMS_SITE_URL", {"http", "https"}, example)
    if url is None:
        return ""
    if not re.fullmatch(r"[\w.:\[\]-]+", url.netloc, re.ASCII) or url.path.strip("/") or url.query:
        raise ImproperlyConfigured(f"YAMS_SITE_URL must look like {example}.")
    usual_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.lower().removesuffix(usual_port)}"


def redis_url() -> str:
    url = _url("REDIS_URL", {"redis", "rediss", "unix"}, "redis://HOST:6379/0", hostless={"unix"})
    return text("REDIS_URL") if url else ""


def postgresql() -> dict[str, Any] | None:
    schemes = {"postgres", "postgresql"}
    example = "postgres://USER:PASSWORD@HOST:5432/DATABASE"
    url = _url("DATABASE_URL", schemes, example, hostless=schemes)
    if url is None:
        return None
    if not url.path.strip("/"):
        raise ImproperlyConfigured(f"DATABASE_URL names no database. It must look like {example}.")
    try:
        importlib.import_module("psycopg")
    except ImportError:
        raise ImproperlyConfigured(
            "DATABASE_URL needs PostgreSQL's client library on this machine. Install libpq "
            "(on Debian, libpq5), or leave DATABASE_URL out to use SQLite."
        ) from None
    return dict(environ.Env.db_url_config(text("DATABASE_URL")))


def mail_server() -> dict[str, Any]:
    example = "smtp+tls://USER:PASSWORD@HOST:587 (or smtp+ssl:// or smtp://)"
    url = _url("EMAIL_URL", set(SMTP_PORTS), example)
    if url is None:
        return {}
    config = dict(environ.Env.email_url_config(text("EMAIL_URL"), SMTP_BACKEND))
    return config | {"EMAIL_PORT": url.port or SMTP_PORTS[url.scheme]}


def passwords_in_urls() -> list[str]:
    urls = [urlsplit(text(name)) for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")]
    return [form for url in urls if url.password for form in (url.password, unquote(url.password))]


def _url(
    name: str, schemes: set[str], example: str, hostless: set[str] | None = None
) -> SplitResult | None:
    if not text(name):
        return None
    try:
        url = urlsplit(text(name))
        has_host = url.hostname or url.scheme in (hostless or ())
        # Reading the port is what checks it.
        if url.scheme in schemes and has_host and url.port != 0 and not url.fragment:
            return url
    except ValueError:
        pass
    hint = " Percent-encode any punctuation in a password." if "@" in text(name) else ""
    raise ImproperlyConfigured(f"{name} must look like {example}.{hint}")
