"""What `yams check --deploy` asks of a public site."""

from django.conf import settings
from django.core import checks


def check_deployment(**arguments: object) -> list[checks.CheckMessage]:
    https = settings.SITE_URL.startswith("https://")
    on_sqlite = settings.DATABASES["default"]["ENGINE"].endswith("sqlite3")
    problems = [
        (
            not https,
            "YAMS_SITE_URL is not an https address.",
            "Set it to the address that players use, such as https://dice.example.com.",
        ),
        (
            settings.EMAIL_BACKEND.endswith(".FolderBackend"),
            "EMAIL_URL names no mail server, so nobody receives the password to sign up with.",
            "Set it to smtp+tls://USER:PASSWORD@HOST:587.",
        ),
        (
            not settings.OPERATOR_NAME,
            "YAMS_OPERATOR_NAME is not set.",
            "The terms and the privacy policy must say who runs the site.",
        ),
        (
            not settings.OPERATOR_EMAIL,
            "YAMS_OPERATOR_EMAIL is not set.",
            "It is the contact in the terms, and gets the replies to mail.",
        ),
        (
            https and not settings.PROXY_COUNT,
            "YAMS_PROXY_COUNT is 0, so all visitors share the proxy's address and its rate limits.",
            "Set it to the number of proxies in front of Yams, usually 1.",
        ),
        (
            not on_sqlite and not settings.REDIS_URL,
            "REDIS_URL is not set, so only one process can serve this database.",
            "Set it to redis://HOST:6379/0.",
        ),
    ]
    return [
        checks.Warning(message, hint=hint, id=f"yams.W{number:03}")
        for number, (found, message, hint) in enumerate(problems, start=1)
        if found
    ]
