"""`manage.py` of the checkout that is named first, which logs each collection of garbage.

With NO_COLLECTIONS there are none, and SIGUSR1 has it log which of the server's objects are left.
"""

import gc
import os
import runpy
import signal
import sys
import time
from collections import Counter

# Of the server, and of the sockets that it runs.
KINDS = ("Socket", "Link", "Channel", "Request", "ChattingTableSocket", "Room", "Showing")


def main() -> None:
    began = 0.0

    def note(phase: str, details: object) -> None:
        nonlocal began
        if phase == "stop":
            os.write(2, f"collection {time.perf_counter() - began:.4f}\n".encode())
        began = time.perf_counter()

    def count(*_: object) -> None:
        kinds = Counter(type(each).__name__ for each in gc.get_objects())
        os.write(2, f"left {sum(kinds[kind] for kind in KINDS)}\n".encode())

    root = sys.path[0] = sys.argv.pop(1)
    if "serve" in sys.argv:
        gc.callbacks.append(note)
        signal.signal(signal.SIGUSR1, count)
        if os.environ.get("NO_COLLECTIONS"):
            gc.disable()
    runpy.run_path(os.path.join(root, "manage.py"), run_name="__main__")


if __name__ == "__main__":
    main()
