import asyncio
import contextlib
import itertools
import random
import signal

import redis

from games.bus import redis_link
from games.bus.redis_link import RedisLink
from tests.support.faults.crowd import until


@contextlib.asynccontextmanager
async def linked(url, *topics):
    """A running link, and the list of what it hears."""
    heard = []
    link = RedisLink(url, lambda topic, event: heard.append((topic, event)))
    for topic in topics:
        link.follow(topic, True)
    task = asyncio.create_task(link.run())
    try:
        await until(lambda: followed(url) >= set(topics), "the subscriptions")
        yield link, heard
    finally:
        task.cancel()
        await until(task.done, "the link's end", 30)


def followed(url):
    with redis.Redis.from_url(url) as client:
        return {name.decode().split("__")[2] for name in client.pubsub_channels("*__group__*")}


def test_every_subscription_is_restored_though_tables_open_and_close_during_restarts(redis_server):
    chance, wanted = random.Random(0), set()

    async def come_and_go(link):
        while True:
            topic = f"table.{chance.randrange(30)}"
            wanted.symmetric_difference_update({topic})
            link.follow(topic, topic in wanted)
            link.send(topic, None)
            await asyncio.sleep(0.002)

    async def scenario():
        async with linked(redis_server.url) as (link, _):
            for _ in range(6):
                visitors = asyncio.create_task(come_and_go(link))
                await asyncio.to_thread(redis_server.kill)
                await asyncio.to_thread(redis_server.start)
                await asyncio.sleep(chance.uniform(0, 0.4))
                visitors.cancel()
                await until(lambda: followed(redis_server.url) == wanted, "the subscriptions")
        assert wanted

    asyncio.run(scenario())


def test_a_link_ends_at_whatever_step_of_a_write_it_is_cancelled(redis_url):
    async def scenario(steps):
        async with linked(redis_url, f"before.{steps}") as (link, _):
            link.follow("table.1", True)
            link.send("table.1", None)
            for _ in range(steps):
                await asyncio.sleep(0)

    for steps in range(12):
        asyncio.run(scenario(steps))


def test_a_link_ends_at_whatever_step_of_connecting_it_is_cancelled(redis_url):
    async def scenario(steps):
        task = asyncio.create_task(RedisLink(redis_url, print).run())
        for _ in range(steps):
            await asyncio.sleep(0)
        task.cancel()
        await until(lambda: len(asyncio.all_tasks()) == 1, "the link's end", 30)

    for steps in range(1, 60):
        asyncio.run(scenario(steps))


def test_a_busy_process_publishes_as_fast_as_it_makes_events(redis_url):
    async def scenario():
        async with linked(redis_url, "a") as (sender, echo), linked(redis_url, "b") as (_, heard):
            sender.send("a", "to itself")
            numbers = itertools.count()
            for _ in range(200):
                for number in itertools.islice(numbers, 5):
                    sender.send("b", number)
                await asyncio.sleep(0.001)
            await until(lambda: len(heard) == 1000, "every event")
        assert heard == [("b", number) for number in range(1000)]
        assert echo == []
        with redis.Redis.from_url(redis_url) as client:
            assert client.info("stats")["total_reads_processed"] < 700

    asyncio.run(scenario())


def test_sites_on_different_database_numbers_do_not_hear_each_other(redis_url):
    async def scenario():
        async with linked(redis_url, "table.1") as (_, heard):
            for url in (redis_url.removesuffix("0") + "1", redis_url):
                await asyncio.to_thread(RedisLink(url, print).send_blocking, "table.1", url)
            await until(lambda: heard, "an event")
        assert heard == [("table.1", redis_url)]

    asyncio.run(scenario())


def test_a_link_with_nothing_to_say_stays_up(redis_url, monkeypatch, caplog):
    monkeypatch.setattr(redis_link, "TIMEOUT_SECONDS", 1)

    async def scenario():
        with redis.Redis.from_url(redis_url) as client:

            def pings():
                return client.info("commandstats").get("cmdstat_ping", {}).get("calls", 0)

            async with linked(redis_url, "table.1"):
                enough = pings() + 4
                await until(lambda: pings() >= enough, "four pings")

    asyncio.run(scenario())
    assert caplog.messages == []


def test_a_silent_redis_is_noticed_and_logged_once(redis_server, monkeypatch, caplog):
    async def scenario():
        async with linked(redis_server.url, "table.1"):
            redis_server.process.send_signal(signal.SIGSTOP)
            try:
                monkeypatch.setattr(redis_link, "TIMEOUT_SECONDS", 0.1)
                await until(lambda: caplog.messages, "the warning")
                await asyncio.sleep(1)
                [warning] = caplog.messages
                assert warning.startswith("Redis is away")
            finally:
                redis_server.process.send_signal(signal.SIGCONT)
            await until(lambda: "Events cross Redis again" in caplog.messages, "the all-clear")

    caplog.set_level("INFO", redis_link.logger.name)
    asyncio.run(scenario())
