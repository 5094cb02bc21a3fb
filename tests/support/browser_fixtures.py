"""Chromium, through Playwright."""

import asyncio
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.site import SiteUser

# Any name under .test reaches this machine without being a secure context, as on a home network.
ARGUMENTS = ["--host-resolver-rules=MAP *.test 127.0.0.1", "--disable-quic", "--disable-gpu"]
# A context's own switch does not cover a service worker behind Caddy's private authority.
ARGUMENTS += ["--ignore-certificate-errors"]
# No page lives long enough to repay V8's last compiler, or its threads for collecting garbage.
ARGUMENTS += ["--js-flags=--no-turbofan --min-semi-space-size=32 --single-threaded-gc"]
PATIENCE_MS = 30_000


@pytest.fixture(scope="session")
def _chromium(need):
    # The same engine without the browser's window, at half the CPU.
    program = shutil.which("chromium-headless-shell") or need("chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=ARGUMENTS)
        # Playwright leaves its loop marked as running in this thread, which would stop Django's
        # ORM and asyncio.run in every later test. So it is marked only during browser tests.
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield chromium, loop
        asyncio._set_running_loop(loop)
        chromium.close()


@pytest.fixture
def browser(_chromium):
    chromium, loop = _chromium
    asyncio._set_running_loop(loop)
    yield chromium
    asyncio._set_running_loop(None)


@pytest.fixture
def new_page(request, browser):
    """Opens a page in a new context, where paths such as "/demo/" lead to the `site` fixture.

    `user` is what `site.make_user` returned, or a username on `site`. The test fails if a script
    throws or the content security policy is violated.
    """
    contexts, problems = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def open_page(width=1280, user=None, **options):
        if isinstance(user, SiteUser):
            site = user.site
        elif user or "site" in request.fixturenames:
            site = request.getfixturevalue("site")
        else:
            site = None
        defaults = {
            "viewport": {"width": width, "height": 740 if width < 600 else 900},
            "base_url": site and site.url,
        }
        options = defaults | options
        context = browser.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda failure: problems.append(str(failure.error)))
        context.on("console", note_violation)
        if user:
            key = site.session_key(user)
            context.add_cookies(
                [{"name": "sessionid", "value": key, "url": options["base_url"], "httpOnly": True}]
            )
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not problems, "The browser reported:\n" + "\n".join(problems)
