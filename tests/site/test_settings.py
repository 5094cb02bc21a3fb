import re

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.support import ROOT
from tests.support.site import Site
from tests.support.visitor import Visitor
from yams_site import environment
from yams_site.secret_key import stored_secret_key

FULL_SET_UP = {
    "YAMS_SITE_URL": "https://dice.example.com",
    "YAMS_PROXY_COUNT": "1",
    "YAMS_OPERATOR_NAME": "The Dice Club",
    "YAMS_OPERATOR_EMAIL": "dice@example.com",
    "EMAIL_URL": "smtp+tls://user:password@localhost",
    "PAYPAL_CLIENT_ID": "id",
    "PAYPAL_CLIENT_SECRET": "secret",
    "PAYPAL_WEBHOOK_ID": "hook",
    "SECRET_KEY": "",
}


def run_yams(*arguments, **env):
    site = Site(**env)
    try:
        return site.run(*arguments, check=False)
    finally:
        site.close()


@pytest.mark.parametrize(
    ("read", "name", "value"),
    [
        (environment.site_url, "YAMS_SITE_URL", "dice.example.com"),
        (environment.site_url, "YAMS_SITE_URL", "https://example.com/yams"),
        (environment.site_url, "YAMS_SITE_URL", "https://[oops"),
        (lambda: environment.number("YAMS_PROXY_COUNT", 0, 0, 9), "YAMS_PROXY_COUNT", "-1"),
        (
            lambda: environment.email("YAMS_OPERATOR_EMAIL"),
            "YAMS_OPERATOR_EMAIL",
            "a@example.com\nBcc: b@example.com",
        ),
        (environment.postgresql, "DATABASE_URL", "mysql://user:hunter2@localhost/yams"),
        (environment.postgresql, "DATABASE_URL", "postgres://user:hunter2/x@localhost/yams"),
        (environment.postgresql, "DATABASE_URL", "postgres://localhost"),
        (environment.redis_url, "REDIS_URL", "localhost:6379"),
        (environment.mail_server, "EMAIL_URL", "smtp://user:hunter2@localhost:port"),
        (environment.data_dir, "YAMS_DATA_DIR", f"{__file__}/data"),
    ],
)
def test_a_bad_setting_is_named_without_its_password(monkeypatch, read, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as raised:
        read()
    assert "hunter2" not in str(raised.value)


def test_a_bad_setting_stops_the_command_with_one_line():
    done = run_yams("serve", YAMS_PROXY_COUNT="one")
    assert done.returncode == 1
    assert done.stderr == "Yams cannot start. YAMS_PROXY_COUNT must be a number from 0 to 9.\n"


@pytest.mark.parametrize("saved", ["the-key", "\ufeffthe-key", "\ufeffthe-key\r\n", " the-key\n\n"])
def test_the_secret_key_is_the_same_however_an_editor_saves_it(tmp_path, monkeypatch, saved):
    (tmp_path / "secret_key").write_bytes(saved.encode())
    monkeypatch.setenv("SECRET_KEY", saved)
    assert stored_secret_key(tmp_path) == environment.verbatim("SECRET_KEY") == "the-key"


def test_a_secret_key_that_a_power_cut_left_empty_is_made_again(tmp_path):
    (tmp_path / "secret_key").touch()
    assert len(key := stored_secret_key(tmp_path)) > 50
    assert stored_secret_key(tmp_path) == key


def test_the_site_address_is_spelt_as_a_browser_would(monkeypatch):
    monkeypatch.setenv("YAMS_SITE_URL", " HTTPS://Dice.Example.com:443/ ")
    assert environment.site_url() == "https://dice.example.com"


def test_the_deployment_check_is_clean_on_a_full_set_up():
    done = run_yams("check", "--deploy", "--fail-level=WARNING", **FULL_SET_UP)
    assert done.returncode == 0, done.stderr


def test_the_deployment_check_names_what_is_missing():
    report = run_yams("check", "--deploy").stderr
    for name in ["YAMS_SITE_URL", "EMAIL_URL", "YAMS_OPERATOR_NAME", "YAMS_OPERATOR_EMAIL"]:
        assert name in report


def test_an_https_site_behind_a_proxy_insists_on_https(start_site):
    site = start_site(YAMS_SITE_URL="https://dice.example.com", YAMS_PROXY_COUNT=1)
    visitor, host = Visitor(site.url), {"Host": "dice.example.com"}
    plain = visitor.get("/terms/", headers=host, allow_redirects=False)
    assert plain.headers["Location"] == "https://dice.example.com/terms/"
    secure = visitor.get("/", headers=host | {"X-Forwarded-Proto": "https"}, allow_redirects=False)
    assert "max-age=31536000" in secure.headers["Strict-Transport-Security"]
    assert "Secure" in secure.headers["Set-Cookie"]
    assert "connect-src 'self' wss://dice.example.com" in secure.headers["Content-Security-Policy"]
    assert visitor.get("/", allow_redirects=False).status_code == 400


def test_without_a_proxy_the_forwarded_scheme_is_not_believed(client, db):
    assert not client.get("/", headers={"X-Forwarded-Proto": "https"}).wsgi_request.is_secure()


def test_the_content_policy_allows_nothing_inline_or_foreign(client, db):
    policy = client.get("/").headers["Content-Security-Policy"]
    sources = {source for directive in policy.split("; ") for source in directive.split()[1:]}
    assert sources == {"'self'", "'none'", "ws://testserver"}


def test_every_variable_is_in_the_manual():
    code = "".join((ROOT / "yams_site" / f).read_text() for f in ["settings.py", "environment.py"])
    names = set(re.findall(r'(?:text|_url|switch|number|email)\(\s*"([A-Z_]+)"', code))
    manual = (ROOT / "docs/reference.md").read_text()
    assert len(names) >= 14
    assert {name for name in names if f"`{name}`" not in manual} == set()
