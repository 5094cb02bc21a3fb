"""Where the server's time goes, sampled from outside by py-spy.

Only the thread that holds Python's lock is sampled, since that lock is what bounds one process.
"""

import asyncio
import math
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from tests.support.programs import find_program
from tests.support.servers import Server

SAMPLES_A_SECOND = 250
LINES = 120


@asynccontextmanager
async def profiled(server: Server, stem: Path, seconds: float) -> AsyncIterator[None]:
    """Writes the stacks to STEM.folded, for a flame graph, and a summary to STEM.txt."""
    stem.parent.mkdir(parents=True, exist_ok=True)
    stacks = stem.with_suffix(".folded")
    spy = await asyncio.create_subprocess_exec(
        *(find_program("py-spy"), "record", "--gil", "--function"),
        *("--pid", str(server.process.pid), "--rate", str(SAMPLES_A_SECOND)),
        *("--duration", str(math.ceil(seconds)), "--format", "raw", "--output", stacks),
        stdout=asyncio.subprocess.DEVNULL,
    )
    yield
    if await spy.wait():
        raise RuntimeError("py-spy failed. It needs the right to trace another process.")
    stem.with_suffix(".txt").write_text(_summary(stacks.read_text()))


def _summary(folded: str) -> str:
    inside: Counter[str] = Counter()
    alone: Counter[str] = Counter()
    for line in folded.splitlines():
        stack, _, samples = line.rpartition(" ")
        frames = stack.split(";")
        alone[frames[-1]] += int(samples)
        inside.update(dict.fromkeys(frames, int(samples)))
    total = alone.total()
    lines = [f"{total} samples"]
    for title, counts in (("With what it calls", inside), ("By itself", alone)):
        lines += ["", title]
        lines += [f"{n / total:6.1%}  {frame}" for frame, n in counts.most_common(LINES)]
    return "\n".join(lines) + "\n"
