"""An event's round, in the middle of which one process is killed, and then the only one left."""

import asyncio
from collections.abc import Sequence

from games.rules import rules_for
from tests.support.faults import checks
from tests.support.faults.bystanders import Bystanders
from tests.support.faults.crowd import until
from tests.support.faults.page import Message
from tests.support.faults.party import Host, Phone, taps_for
from tests.support.faults.stage import Stage
from tests.support.faults.throng import connecting
from tests.support.site import Site

ON = ("postgresql", "sqlite")
TAPS = taps_for(rules_for("junior"))
# Longer than a process that comes up takes for no outage at all.
DOWN_SECONDS = 2


def run(stage: Stage) -> None:
    sites = [stage.site()]
    if stage.stack.redis:
        sites.append(stage.site_beside(sites[0]))
    host = Host(sites, game="junior", rounds=1, minutes=10)
    phones = [Phone(sites, number) for number in range(stage.size(6, 200))]
    with stage.bystanders(sites[0], stay_in=False) as table:
        asyncio.run(_evening(stage, sites, table, host, phones))
    stage.note("Processes", len(sites))
    stage.note("Players", len(phones))
    stage.check(all(len(phone.acknowledged) == len(TAPS) for phone in phones), "A tap was lost.")
    shown = {phone.name: phone.rank for phone in phones}
    stage.check(shown == host.ranks(), "A phone shows another rank than the results.")
    stage.faults += checks.nothing_refused(phones) + checks.stored_once(sites[0], phones)
    stage.faults += checks.logs_replay(sites[0]) + checks.ledger_adds_up(sites[0])


async def _evening(
    stage: Stage, sites: list[Site], table: Bystanders, host: Host, phones: list[Phone]
) -> None:
    await asyncio.gather(*(asyncio.to_thread(phone.join, host.code) for phone in phones))
    async with connecting([host, *phones]):
        await asyncio.to_thread(host.start)
        await asyncio.gather(*(phone.go_to_the_table() for phone in phones))
        await until(lambda: host.ends_at, "the host to see the clock")
        with table.unmeasured():
            await _play_through_a_kill(phones, TAPS[:10], sites[1:], restart=())
            ends_at = host.ends_at
            await _play_through_a_kill(phones, TAPS[10:20], sites[:1], restart=sites)
            await until(lambda: host.ends_at > ends_at + DOWN_SECONDS, "the time to be given back")
            await until(lambda: all(page.connected for page in table.pages), "the bystanders")
        stage.note("Time given back", f"{host.ends_at - ends_at:.1f} s")
        await _play(phones, TAPS[20:])
        await until(lambda: all("is over" in one.news["html"] for one in phones), "the results")


async def _play_through_a_kill(
    phones: list[Phone], taps: list[Message], victims: list[Site], restart: Sequence[Site]
) -> None:
    made = len(phones[0].acknowledged)
    playing = asyncio.create_task(_play(phones, taps))
    await until(lambda: len(phones[0].acknowledged) > made, "play to be under way")
    await asyncio.gather(*(asyncio.to_thread(site.kill) for site in victims))
    if restart:
        await asyncio.sleep(DOWN_SECONDS)
        await asyncio.gather(*(asyncio.to_thread(site.start) for site in restart))
    await playing


async def _play(phones: Sequence[Phone], taps: list[Message]) -> None:
    async def play(phone: Phone) -> None:
        for tap in taps:
            await phone.play(tap, len(phone.acknowledged))

    await asyncio.gather(*map(play, phones))
