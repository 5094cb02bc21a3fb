"""What a scenario is given: servers, bystanders, and a place for its figures and faults."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from tests.support.faults import checks
from tests.support.faults.bystanders import Bystanders
from tests.support.load.stacks import Stack, site_beside
from tests.support.site import Site

PROMISED_SECONDS = 1

T = TypeVar("T")


class Stage:
    def __init__(self, stack: Stack, small: bool, cleanup: ExitStack) -> None:
        self.stack, self.small = stack, small
        self.figures: dict[str, str] = {}
        self.faults: list[str] = []
        self.waits: list[float] = []
        self._cleanup = cleanup

    @property
    def kept_promise(self) -> bool:
        return max(self.waits, default=0) <= PROMISED_SECONDS

    def size(self, small: T, full: T) -> T:
        return small if self.small else full

    def site(self, **options: object) -> Site:
        """A running site. A traceback in its log is a fault, unless `tracebacks_expected`."""
        site: Site = self._cleanup.enter_context(self.stack.site(**options))
        self._cleanup.callback(self._read_log, site)
        return site

    def site_beside(self, first: Site) -> Site:
        """A second process of the same site, on PostgreSQL and Redis."""
        site: Site = self._cleanup.enter_context(site_beside(first))
        self._cleanup.callback(self._read_log, site)
        return site

    @contextmanager
    def bystanders(self, site: Site, stay_in: bool = True) -> Iterator[Bystanders]:
        """Another table plays throughout. Without `stay_in` it may lose its sockets."""
        with Bystanders(site) as table:
            yield table
        self.waits += table.waits
        self.faults += checks.nothing_refused(table.pages) + checks.stored_once(site, table.pages)
        self.check(not (stay_in and table.reconnections), "The bystanders lost a socket.")

    def check(self, holds: object, fault: str) -> None:
        """For what can be counted: the tests run these checks on a busy machine."""
        if not holds:
            self.faults.append(fault)

    def note(self, name: str, figure: object) -> None:
        self.figures[name] = str(figure)

    @contextmanager
    def timed(self, name: str) -> Iterator[None]:
        start = time.monotonic()
        yield
        self.note(name, f"{time.monotonic() - start:.1f} s")

    def _read_log(self, site: Site) -> None:
        if not site.tracebacks_expected:
            self.faults += checks.no_traceback(site)
