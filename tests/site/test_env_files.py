"""Variables as files from other editors, and the programs that read them, deliver them."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from yams_site import environment

URL = "https://dice.example.com"


@pytest.mark.parametrize(
    "value", [f"{URL}\r", f'"{URL}"', f"'{URL}'\r", f"“{URL}”", f"\u00a0{URL}\u200b"]
)
def test_quotes_and_litter_are_no_part_of_a_value(monkeypatch, value):
    monkeypatch.setenv("YAMS_SITE_URL", value)
    assert environment.site_url() == URL


@pytest.mark.parametrize("name", ["\ufeffYAMS_SITE_URL", "YAMS_SITE_URL "])
def test_a_byte_order_mark_or_a_space_does_not_hide_a_variable(monkeypatch, name):
    monkeypatch.setenv(name, URL)
    assert environment.site_url() == URL


def test_numbers_and_keywords_may_be_wide(monkeypatch):
    monkeypatch.setenv("YAMS_PROXY_COUNT", "２")
    monkeypatch.setenv("YAMS_SIGN_UP", "Ｉｎｖｉｔｅ")
    assert environment.number("YAMS_PROXY_COUNT", 0, 0, 9) == 2
    assert environment.choice("YAMS_SIGN_UP", "open", "invite") == "invite"


def test_a_wrong_keyword_is_named_with_the_right_ones(monkeypatch):
    monkeypatch.setenv("YAMS_SIGN_UP", "invited")
    with pytest.raises(ImproperlyConfigured, match="YAMS_SIGN_UP must be one of: open, invite"):
        environment.choice("YAMS_SIGN_UP", "open", "invite")


def test_a_file_in_a_legacy_encoding_is_refused_by_name(monkeypatch):
    monkeypatch.setenv("YAMS_OPERATOR_NAME", b"Caf\xe9".decode(errors="surrogateescape"))
    with pytest.raises(ImproperlyConfigured, match="YAMS_OPERATOR_NAME is not UTF-8"):
        environment.text("YAMS_OPERATOR_NAME")


def test_a_key_keeps_its_quotes_or_everyone_would_be_logged_out(monkeypatch):
    monkeypatch.setenv("SECRET_KEY", '"a key"')
    assert environment.verbatim("SECRET_KEY") == '"a key"'
