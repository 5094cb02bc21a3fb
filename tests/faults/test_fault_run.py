"""The short fault run, and proof that each of its checks can fail."""

import asyncio
import copy

import pytest

from tests.support.faults import checks
from tests.support.faults.run import run_faults

pytestmark = pytest.mark.timeout(600)


@pytest.fixture(scope="module")
def outcome(cluster):
    return asyncio.run(run_faults(cluster, tables=3, long=False))


def test_nothing_is_lost_when_a_process_redis_postgresql_and_sockets_fail(cluster, outcome):
    assert outcome.faults == []
    assert outcome.counts["move"] > 20
    assert outcome.counts["chat"] > 12
    assert outcome.counts["sent again"] >= 12
    assert outcome.created


def test_the_checks_notice_each_kind_of_damage(cluster, outcome):
    site = cluster.sites[0]
    page = max(outcome.pages, key=lambda page: len({sent["type"] for sent in page.acknowledged}))
    last = {sent["type"]: sent["id"] for sent in page.acknowledged}

    behind = copy.copy(page)
    behind.parts, behind.chat = page.parts | {"status": ""}, dict(list(page.chat.items())[:-1])
    assert checks.pages_are_true(site, [behind]) == [
        f"{page} shows a wrong table.",
        f"{page} shows a wrong chat.",
    ]

    site.shell(f"""
        Move.objects.filter(key={last["move"]!r}).delete()
        twin = Message.objects.get(key={last["chat"]!r})
        twin.pk, twin.key, twin.number = None, "twin", 10_000
        twin.save()
        Game.objects.filter(pk={outcome.created[0]}).update(seat_count=7)
    """)
    assert sorted(checks.stored_once(site, outcome.pages)) == [
        f"{page}: an acknowledged chat has 2 rows.",
        f"{page}: an acknowledged move has 0 rows.",
    ]
    [replay] = checks.logs_replay(site)
    assert replay.startswith(f"The log of game {page.game_id} ")
    [ledger] = checks.ledger_adds_up(site)
    assert f"Game {outcome.created[0]} has" in ledger
    assert checks.created_once(site, outcome.created[1:])
