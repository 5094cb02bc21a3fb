"""When Python collects all its garbage. That stops every table, for a second at 5,000 sockets.

Python goes by how many objects have lived for a while, as every table does between two moves. So a
busy process would stop every ten seconds, and find nothing. Here it goes by the heap's growth.
"""

import asyncio
import gc
import sys

GROWTH = 1.2
LOOK_SECONDS = 5
# In place of Python's 10. It still collects by itself where the heap cannot be counted.
PARTIAL_COLLECTIONS = 1000


class Collector:
    def __init__(self) -> None:
        self._least = sys.getallocatedblocks()

    def collect_if_grown(self) -> None:
        blocks = sys.getallocatedblocks()
        self._least = min(self._least, blocks)
        if blocks > GROWTH * self._least:
            gc.collect()
            self._least = sys.getallocatedblocks()

    def keep_looking(self) -> None:
        self.collect_if_grown()
        asyncio.get_running_loop().call_later(LOOK_SECONDS, self.keep_looking)


def take_charge() -> None:
    gc.freeze()  # what is loaded by now stays for good, and need not be gone through
    gc.set_threshold(*gc.get_threshold()[:2], PARTIAL_COLLECTIONS)
    Collector().keep_looking()
