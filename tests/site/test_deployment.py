import re
import shutil
import subprocess

import pytest
import redis
import yaml
from playwright.sync_api import expect

from tests.games.browsing import connected, faces, reach, roll
from tests.games.remote import create_game
from tests.support import ROOT
from tests.support.manual import section
from tests.support.programs import wait_until
from tests.support.proxy import Proxy
from tests.support.visitor import Visitor


def compose_config(need, folder, password):
    shutil.copy(ROOT / "docker-compose.yml", folder)
    example = (ROOT / "deploy/example.env").read_text()
    filled = example.replace("POSTGRES_PASSWORD=", f"POSTGRES_PASSWORD={password}")
    (folder / ".env").write_text(filled)
    command = [need("docker-compose"), "config"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_the_compose_file_is_valid_with_the_example_settings(need, tmp_path):
    done = compose_config(need, tmp_path, "abc123")
    assert done.returncode == 0, done.stderr
    assert "postgres://yams:abc123@postgres:5432/yams" in done.stdout


def test_the_compose_file_insists_on_a_database_password(need, tmp_path):
    done = compose_config(need, tmp_path, "")
    assert done.returncode != 0
    assert "set it in .env" in done.stderr


def test_the_compose_file_gives_the_proxy_a_network_with_ipv6(need, tmp_path):
    config = yaml.safe_load(compose_config(need, tmp_path, "abc123").stdout)
    joined = [
        config["networks"].get(name) or {} for name in config["services"]["proxy"]["networks"]
    ]
    assert any(network.get("enable_ipv6") for network in joined)
    assert "default" in config["services"]["proxy"]["networks"]


def test_the_systemd_unit_gives_libpq_a_home_that_it_may_look_in():
    lines = (ROOT / "deploy/yams@.service").read_text().splitlines()
    [state] = [line.partition("=")[2] for line in lines if line.startswith("StateDirectory=")]
    assert f"Environment=HOME=/var/lib/{state}" in lines
    # libpq before 15 ignores HOME. "yes" would forbid the look, where "tmpfs" shows nothing.
    assert "ProtectHome=tmpfs" in lines


def test_an_upgrade_applies_every_file_that_the_install_copied():
    installing, upgrading = (section("hosting", job) for job in ("On a public server", "Upgrading"))
    copies = re.findall(r"cp deploy/\S+ /etc/\S+", installing)
    assert len(copies) == 2
    assert [copy for copy in copies if copy not in upgrading] == []
    assert upgrading.index("daemon-reload") < upgrading.index("systemctl restart yams")
    # A restart keeps the container, with its old ports and variables.
    assert "compose restart" not in upgrading


@pytest.fixture
def proxy(need, start_site, postgres_url, redis_url):
    """The compose file's topology: Caddy, two web processes, PostgreSQL and Redis."""
    need("caddy")
    proxy = Proxy()
    shared = {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url, "YAMS_PROXY_COUNT": 1}
    proxy.sites = [start_site(YAMS_SITE_URL=proxy.url, wait=False, **shared) for _ in range(2)]
    for site in proxy.sites:
        site.wait_until_ready()
    with proxy:
        yield proxy


def test_two_players_on_two_processes_play_on_behind_the_proxy_when_one_dies(
    proxy, redis_url, new_page
):
    first, second = proxy.sites
    alice, bob = first.make_user("ALICE"), first.make_user("BOB")
    table = f"/games/{create_game(first, alice, bob)}/live/"

    def sit_down(user):
        page = new_page(user=user, base_url=proxy.url, ignore_https_errors=True)
        page.goto(table)
        connected(page)
        return page

    def are_on_different_processes():
        bobs_page.reload()
        connected(bobs_page)
        with redis.Redis.from_url(redis_url) as client:
            return client.pubsub_numsub(*client.pubsub_channels("*table*"))[0][1] == 2

    # Alice can only reach the first process, and Bob's socket tends to the less busy one.
    second.stop()
    alices_page = sit_down(alice)
    second.start()
    bobs_page = sit_down(bob)
    wait_until(are_on_different_processes, "Bob to reach the second process")
    roll(alices_page)
    reach(bobs_page, 1)
    assert faces(bobs_page) == faces(alices_page)

    first.kill()
    visitor = Visitor(proxy.url, verify=str(proxy.authority))
    for _ in range(4):
        assert "Strict-Transport-Security" in visitor.get("/").headers
    assert "Alt-Svc" not in visitor.get("/").headers  # which would offer HTTP/3
    assert visitor.log_in("BOB", bob.password).having("data-credits")
    bobs_page.fill('[name="message"]', "Still there?")
    bobs_page.press('[name="message"]', "Enter")
    expect(alices_page.get_by_text("Still there?").first).to_be_attached()
    roll(alices_page)
    reach(bobs_page, 2)

    Visitor(proxy.url, verify=str(proxy.authority)).sign_up("CAROL")
    assert proxy.url in second.mails(at_least=1)[-1].get_body().get_content()


def test_a_first_visit_to_the_demo_loads_under_100_kb(site, new_page):
    page, requests = new_page(width=360, service_workers="block"), []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto("/demo/", wait_until="networkidle")
    sizes = [request.sizes() for request in requests]
    total = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    print(f"{total} bytes in {len(sizes)} responses")
    assert len(sizes) > 3
    assert total < 100_000
