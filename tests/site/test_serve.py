import re
import resource
import socket
from urllib.parse import urljoin

import psutil
import pytest
from django.core.management import CommandError

from plumbing import interfaces
from tests.support.programs import wait_until
from tests.support.site import Site
from tests.support.visitor import Visitor
from yams_site.server import network
from yams_site.server.welcome import welcome


def test_it_says_where_to_play_where_mail_goes_and_how_to_make_an_admin(site):
    wait_until(lambda: "Ctrl+C" in site.log(), "the welcome")
    assert f"Yams is at {site.url}/" in site.log()
    assert str(site.data_dir / "mail") in site.log()
    assert "manage.py createsuperuser" in site.log()
    assert f"/admin/: YAMS_DATA_DIR={site.data_dir} " in site.log()


def test_on_every_interface_it_prints_the_address_for_phones(monkeypatch):
    def interface(address):
        return [type("Address", (), {"family": socket.AF_INET, "address": address})]

    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vpn0": "100.64.0.7",
        "wlan0": "192.168.1.20",
        "eth0": "10.0.0.2",
    }
    states = {name: type("State", (), {"isup": name != "eth0"}) for name in found}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {n: interface(a) for n, a in found.items()})
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    addresses = re.findall(r"http://\S+", welcome("0.0.0.0", 8000))
    assert addresses == [f"http://{ip}:8000/" for ip in ("127.0.0.1", "192.168.1.20", "100.64.0.7")]
    monkeypatch.setattr(interfaces, "open_port", 8000)
    assert "http://192.168.1.20:8000/first/" in welcome("0.0.0.0", 8000, "/first/")


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CommandError, match=f"Port {port} is in use"):
            network.listen("127.0.0.1", port)


def test_an_impossible_port_is_named():
    with pytest.raises(CommandError, match="--port must be"):
        network.listen("127.0.0.1", 70000)


def test_the_limit_on_open_files_is_raised():
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, before[1]))
    network.allow_many_sockets()
    raised = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    resource.setrlimit(resource.RLIMIT_NOFILE, before)
    assert raised > 1024


def test_it_stops_cleanly_with_a_request_half_sent(site):
    with socket.create_connection(("127.0.0.1", site.port)) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\n")
        Visitor(site.url).open("/")
        site.stop()
    assert site.process.returncode == 0


def test_pages_and_static_files_are_compressed_and_files_are_cached_for_good(site):
    visitor = Visitor(site.url)
    assert visitor.get("/").headers["Content-Encoding"] == "gzip"
    [path] = [e["href"] for e in visitor.open("/").having("href") if "/site." in e["href"]]
    assert re.fullmatch(r"/static/css/site\.[0-9a-f]{12}\.css", path)
    for encoding in ["br", "gzip"]:
        response = visitor.get(path, headers={"Accept-Encoding": encoding})
        assert response.headers["Content-Encoding"] == encoding
        assert "immutable" in response.headers["Cache-Control"]
        assert "box-sizing" in response.text


def test_static_files_are_collected_again_only_when_changed_or_cut_short(settings, tmp_path):
    from django.contrib.staticfiles import finders

    from yams_site import static_files

    sources = tmp_path / "sources"
    sources.mkdir()
    (sources / "page.css").write_text('@import url("dice.css");\n')
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [("css", sources)], tmp_path / "static"
    settings.STORAGES = {"staticfiles": {"BACKEND": "yams_site.static_files.Storage"}}
    finders.get_finder.cache_clear()

    def imported_dice():
        from django.contrib.staticfiles.storage import staticfiles_storage as storage

        static_files.collect_if_changed()
        page = storage.open(storage.stored_name("css/page.css")).read().decode()
        return storage.open(urljoin("css/page.css", page.split('"')[1])).read().decode()

    for version in [".die { order: 1 }", ".die { order: 2 }"]:
        (sources / "dice.css").write_text(version)
        assert imported_dice() == version
    manifest = settings.STATIC_ROOT / "staticfiles.json"
    written_at = manifest.stat().st_mtime_ns
    static_files.collect_if_changed()
    assert manifest.stat().st_mtime_ns == written_at

    (sources / "icon.svg").write_text("<svg/>")
    static_files.collect_if_changed()
    for cut_short in [*settings.STATIC_ROOT.glob("css/icon.*.svg"), manifest]:
        cut_short.write_text("")
        assert imported_dice() == version
        assert [path.read_text() for path in settings.STATIC_ROOT.glob("css/icon.*.svg")] == [
            "<svg/>"
        ]
    finders.get_finder.cache_clear()


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_processes_that_start_together_on_nothing_all_come_up(request, tmp_path, database):
    shared = {"YAMS_DATA_DIR": tmp_path, "SECRET_KEY": ""}
    if database == "postgresql":
        shared["DATABASE_URL"] = request.getfixturevalue("postgres_url")
    sites = [Site(**shared).launch() for _ in range(3)]
    try:
        for site in sites:
            site.wait_until_ready()
        key = sites[0].session_key(sites[0].make_user("ALICE"))
        for site in sites:
            assert "ALICE" in Visitor(site.url).get("/", cookies={"sessionid": key}).text
            assert "Traceback" not in site.log()
    finally:
        for site in sites:
            site.close()
    assert (tmp_path / "secret_key").stat().st_mode & 0o777 == 0o600
