"""WebKit and Firefox, through Selenium. They reach nothing but the address that they are given.

with WebKit() as webkit:
    page = webkit.new_page(site, width=390, height=664, language="fr")
    page.goto("/demo/")
    page.click('[data-move="roll"]')
"""

import glob
import os
import re
import socket
from contextlib import suppress
from urllib.parse import urljoin

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.support.programs import find_program, wait_until
from tests.support.servers import Server

PATIENCE_SECONDS = 30
REDRAWN = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)

# WebKit's driver hands over no log, so each page is watched from the first time that it is read.
WATCH = """
    if (!window.watched) {
        window.watched = true;
        const note = (text) => (sessionStorage.thrown = `${sessionStorage.thrown ?? ""}${text}\\n`);
        addEventListener("error", (event) => note(`${event.filename}: ${event.message}`));
        addEventListener("unhandledrejection", (event) => note(event.reason));
        addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
    }
    const problems = sessionStorage.thrown ?? "";
    sessionStorage.removeItem("thrown");
"""
NOTE_CLICK = """element => {
    sessionStorage.removeItem("clicked");
    element.addEventListener("click", () => (sessionStorage.clicked = "yes"), { once: true });
    return document.fonts.ready.then(() => null);
}"""


class EnginePage:
    """A page, under Playwright's names where it has them. `driver` is Selenium's own."""

    def __init__(self, engine, site):
        self.engine, self.driver, self.site = engine, engine.driver, site

    def goto(self, path):
        self.driver.get(urljoin(self.site.url, path))
        self.evaluate("null")

    def reload(self):
        self.driver.refresh()
        self.evaluate("null")

    def evaluate(self, source, argument=None):
        """The value of an expression, or of a function called with `argument`."""
        script = f"""{WATCH}
            const it = ({source});
            const value = typeof it === "function" ? it(arguments[0]) : it;
            return Promise.resolve(value).then((settled) => [problems, settled]);
        """
        problems, value = self.driver.execute_script(script, argument)
        self.engine.problems += problems.splitlines()
        return value

    def wait_for_function(self, source, arg=None):
        return wait_until(lambda: self.evaluate(source, arg), source, PATIENCE_SECONDS)

    def wait_for_selector(self, selector):
        """The first match that is displayed, as a Selenium element."""
        shown = "selector => [...document.querySelectorAll(selector)].find(e => e.offsetHeight)"
        return wait_until(lambda: self.evaluate(shown, selector), selector, PATIENCE_SECONDS)

    def find_all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def click(self, selector):
        def clicked():
            element = self.wait_for_selector(selector)
            try:
                self.evaluate(NOTE_CLICK, element)
                element.click()
            except REDRAWN:
                self.evaluate("element => element.scrollIntoView({ block: 'center' })", element)
                return False
            # WebKit's driver clicks a point, from which a page that is still settling can move.
            with suppress(TimeoutError):
                return wait_until(lambda: self.evaluate("sessionStorage.clicked"), "the click", 3)

        wait_until(clicked, f"a click on {selector}", PATIENCE_SECONDS)

    def fill(self, selector, text):
        box = self.wait_for_selector(selector)
        box.clear()
        box.send_keys(text)

    def set_viewport_size(self, size):
        wanted = [size["width"], size["height"]]
        self.engine.resize(*wanted)
        self.wait_for_function("([w, h]) => innerWidth === w && innerHeight === h", wanted)

    def set_language(self, language):
        """Takes effect on the next page."""
        self.driver.add_cookie({"name": "django_language", "value": language, "path": "/"})

    def screenshot(self, path):
        self.driver.save_screenshot(str(path))


class Engine(Server):
    """A browser's driver, and the one window that it opens."""

    programs = ()

    def __init__(self):
        super().__init__()
        self.driver = None
        self.problems = []

    def options(self):
        raise NotImplementedError

    def resize(self, width, height):
        raise NotImplementedError

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def process_options(self):
        env = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
        return super().process_options() | {"env": env | {"HOME": str(self.folder)}}

    def start(self):
        super().start()
        address = f"http://127.0.0.1:{self.port}"
        direct = ClientConfig(address, proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=120)
        connection = RemoteConnection(client_config=direct)
        self.driver = webdriver.Remote(connection, options=self.options())
        return self

    def new_page(self, site, width=1280, height=720, language="en", user=None):
        """The window as a new visitor's, or logged in as `user`. It replaces the last page."""
        page = EnginePage(self, site)
        page.goto("/healthz")
        self.driver.delete_all_cookies()
        page.evaluate("() => { localStorage.clear(); sessionStorage.clear(); }")
        page.set_language(language)
        if user:
            key = site.session_key(user)
            self.driver.add_cookie({"name": "sessionid", "value": key, "path": "/"})
        page.set_viewport_size({"width": width, "height": height})
        return page

    def close(self):
        # The browser is the driver's child, and would outlive it.
        self.kill()
        super().close()


class Firefox(Engine):
    programs = ("geckodriver", "firefox-esr")
    PREFERENCES = {
        # Scrollbars lie over the page, as on a phone.
        "widget.gtk.overlay-scrollbars.enabled": True,
        "ui.useOverlayScrollbars": 1,
        # No updates, lists or reports; and whatever is left can look up no name.
        "app.normandy.enabled": False,
        "browser.region.network.url": "",
        "browser.safebrowsing.blockedURIs.enabled": False,
        "dom.push.connection.enabled": False,
        "extensions.update.enabled": False,
        "media.gmp-manager.updateEnabled": False,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "network.trr.mode": 5,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
    }

    def command(self):
        ports = ["--port", str(self.port), "--websocket-port", "0"]
        return [find_program("geckodriver"), *ports, "--profile-root", self.folder]

    def process_options(self):
        options = super().process_options()
        # Without it, a released Firefox ignores `services.settings.server`.
        options["env"]["MOZ_REMOTE_SETTINGS_DEVTOOLS"] = "1"
        return options

    def options(self):
        options = webdriver.FirefoxOptions()
        options.binary_location = find_program("firefox-esr")
        options.add_argument("-headless")
        options.enable_bidi = True
        for name, value in self.PREFERENCES.items():
            options.set_preference(name, value)
        return options

    def resize(self, width, height):
        # Firefox's window cannot be as narrow as a phone, but the page inside it can.
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport={"width": width, "height": height}
        )


class Screen(Server):
    """An X server, which chooses a free display and writes its number."""

    def command(self):
        return [find_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1920x1200x24"]

    def is_ready(self):
        return re.search(r"^\d+$", self.log(), re.MULTILINE)

    @property
    def display(self):
        return f":{self.is_ready()[0]}"


class WebKit(Engine):
    programs = ("WebKitWebDriver", "Xvfb")
    # At its usual size, the toolbar keeps the window wider than a phone.
    SMALL_TOOLBAR = "* { min-width: 0; margin: 0; padding: 0; border-width: 0; font-size: 4px; }"

    def __init__(self):
        super().__init__()
        self.screen = Screen()

    def start(self):
        self.screen.start()
        styles = self.folder / ".config/gtk-3.0/gtk.css"
        styles.parent.mkdir(parents=True)
        styles.write_text(self.SMALL_TOOLBAR)
        return super().start()

    def command(self):
        return [find_program("WebKitWebDriver"), f"--port={self.port}"]

    def process_options(self):
        options = super().process_options()
        options["env"] |= {
            "DISPLAY": self.screen.display,
            "XDG_CONFIG_HOME": str(self.folder / ".config"),
            "NO_AT_BRIDGE": "1",
            # With no graphics card, painting directly takes far less time than emulating one.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        return options

    def options(self):
        options = webdriver.WebKitGTKOptions()
        options.binary_location = glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")[0]
        options.add_argument("--automation")
        return options

    def resize(self, width, height):
        toolbar = self.driver.execute_script("return outerHeight - innerHeight")
        self.driver.set_window_size(width, height + toolbar)

    def close(self):
        super().close()
        self.screen.close()


ENGINES = [WebKit, Firefox]
