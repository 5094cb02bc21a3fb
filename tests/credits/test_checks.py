import pytest
from django.core import checks

FULL = {
    "PAYPAL_CLIENT_ID": "an-id",
    "PAYPAL_CLIENT_SECRET": "hush-hush",
    "PAYPAL_WEBHOOK_ID": "WH1",
}


@pytest.fixture
def messages(settings):
    def run(values, deploy=False):
        for name, value in values.items():
            setattr(settings, name, value)
        found = checks.run_checks(tags=["paypal"], include_deployment_checks=deploy)
        assert "hush-hush" not in str(found)
        return [message.msg for message in found]

    return run


@pytest.mark.parametrize("values", [{}, FULL])
def test_no_settings_and_all_settings_are_both_quiet(messages, values):
    assert messages(values, deploy=True) == []


@pytest.mark.parametrize("name", FULL)
def test_a_missing_setting_is_named(messages, name):
    [message] = messages(FULL | {name: ""})
    assert message.startswith(f"{name} is not set")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PAYPAL_MODE", "Sandbox"),
        ("PAYPAL_API_URL", "http://api-m.paypal.com"),
        ("PAYPAL_API_URL", "https://api-m.sandbox.paypal.com"),
    ],
)
def test_a_wrong_setting_is_named(messages, name, value):
    [message] = messages(FULL | {name: value})
    assert name in message


def test_the_sandbox_is_named_only_for_deployment(messages):
    assert messages(FULL | {"PAYPAL_MODE": "sandbox"}) == []
    [message] = messages({}, deploy=True)
    assert "PAYPAL_MODE is sandbox" in message
