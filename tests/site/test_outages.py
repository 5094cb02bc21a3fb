from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection

from tests.support.programs import wait_until
from tests.support.servers import Postgres
from tests.support.visitor import Visitor
from yams_site import cache as cache_module
from yams_site.cache import RedisOrMemoryCache
from yams_site.outages import is_database_outage


@pytest.fixture
def own_postgres(need):
    need("postgres")
    with Postgres() as server:
        yield server


def statuses(site, path, key, count):
    def status(_):
        return Visitor(site.url).get(path, cookies={"sessionid": key}).status_code

    with ThreadPoolExecutor(20) as threads:
        return set(threads.map(status, range(count)))


def test_the_site_rides_out_its_databases_absences(start_site, own_postgres):
    own_postgres.stop()
    site = start_site(DATABASE_URL=own_postgres.url, wait=False)
    wait_until(lambda: "Waiting for the database" in site.log(), "the site to wait")
    own_postgres.start()
    key = site.wait_until_ready().session_key(site.make_user("ALICE"))
    # More requests than connections: an error page that kept its connection would exhaust them.
    assert statuses(site, "/nowhere/", key, 40) == {404}

    own_postgres.restart()
    assert statuses(site, "/profile/", key, 20) == {200}

    own_postgres.kill()
    page = Visitor(site.url).get("/profile/", cookies={"sessionid": key})
    assert (page.status_code, page.headers["Retry-After"]) == (503, "5")
    assert "Back in a moment" in page.text
    assert Visitor(site.url).get("/healthz").status_code == 503
    assert statuses(site, "/nowhere/", key, 20) == {503}

    own_postgres.start()
    assert statuses(site, "/profile/", key, 1) == {200}
    assert statuses(site, "/profile/", key, 20) == {200}


@pytest.mark.postgres_too
def test_a_mistake_in_a_query_is_no_outage(db):
    with pytest.raises(Exception, match="missing") as raised, connection.cursor() as cursor:
        cursor.execute("SELECT * FROM missing")
    assert not is_database_outage(raised.value)
    assert not is_database_outage(OperationalError())


def test_users_stay_logged_in_and_can_sign_up_while_redis_is_down(start_site, redis_server):
    site = start_site(REDIS_URL=redis_server.url)
    alice, user = Visitor(site.url), site.make_user("ALICE")
    alice.log_in("ALICE", user.password)
    redis_server.kill()
    assert alice.open("/profile/").having("data-credits")
    Visitor(site.url).sign_up("BOB")
    assert site.mails(at_least=1)[0]["To"] == "bob@example.com"


def test_counters_are_shared_in_redis_and_go_on_in_memory_without_it(redis_server, monkeypatch):
    monkeypatch.setattr(cache_module, "RETRY_SECONDS", 0)
    cache = RedisOrMemoryCache(redis_server.url, {})
    cache.add("tries", 5)
    assert cache.link.redis.incr("tries") == 6
    redis_server.kill()
    assert cache.add("tries", 1)
    assert cache.incr("tries") == 2
    redis_server.start()
    cache.set("back", True)
    assert cache.link.redis.get("back")


def test_a_redis_that_failed_is_left_alone_for_a_while(redis_server, monkeypatch):
    monkeypatch.setattr(cache_module, "RETRY_SECONDS", 600)
    redis_server.kill()
    RedisOrMemoryCache(redis_server.url, {}).get("anything")
    redis_server.start()
    of_another_thread = RedisOrMemoryCache(redis_server.url, {})
    of_another_thread.set("key", 1)
    assert of_another_thread.link.redis.get("key") is None
