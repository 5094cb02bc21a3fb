"""Keeps the pauses for garbage collection short, however many sockets are open.

A collection stops every table while it goes through all objects, of which a socket has 150. So a
crowd is frozen as it comes, which hides it from collections. What is frozen is still freed once
nothing refers to it, unless it lies in a cycle: `protocols` breaks those of a closed socket.
"""

import gc

# With a first threshold this high, only growth brings a collection on.
THRESHOLDS = (10_000, 5, 5)
CROWD = 400
# Each freezing catches a few cycles of the pages under way. They go when the crowd has gone.
MOST_FREEZINGS = 1000


class Collector:
    def __init__(self) -> None:
        self._newcomers = self._freezings = 0

    def start(self) -> None:
        gc.freeze()  # what is loaded by now stays for good
        gc.set_threshold(*THRESHOLDS)

    def note_socket(self, connections: int) -> None:
        self._newcomers += 1
        if self._newcomers >= CROWD and connections >= CROWD:
            self._freeze()

    def thaw_if_due(self, connections: int) -> None:
        if self._freezings >= (1 if connections < CROWD / 4 else MOST_FREEZINGS):
            gc.unfreeze()
            self._freeze()
            self._freezings = 0

    def _freeze(self) -> None:
        gc.collect()
        gc.freeze()
        self._newcomers, self._freezings = 0, self._freezings + 1
