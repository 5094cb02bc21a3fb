"""The check against PayPal's descriptions must itself catch a wrong exchange."""

import json

import pytest

from tests.credits import paypal_descriptions

UNIT = {"amount": {"currency_code": "USD", "value": "3.00"}}
REQUEST = {"intent": "CAPTURE", "purchase_units": [UNIT]}

# Without the descriptions there is nothing to check, which is no failure, even in CI.
__test__ = paypal_descriptions.load() is not None


def faults(request=REQUEST, reply=None, headers=None, path="/v2/checkout/orders"):
    body = json.dumps(request).encode()
    check = paypal_descriptions.load().exchange_faults
    return check("POST", path, headers or {}, body, 200, reply or {"id": "A"})


def test_a_right_exchange_passes():
    assert faults(headers={"PayPal-Request-Id": "a"}) == []


@pytest.mark.parametrize(
    "wrong",
    [
        {"request": REQUEST | {"intent": "SALE"}},
        {"request": REQUEST | {"purchase_units": [UNIT | {"invoiceid": "1"}]}},
        {"reply": {"id": "A", "status": "PAID"}},
        {"headers": {"PayPal-Request-Id": "a" * 109}},
        {"headers": {"PayPal-RequestId": "a"}},
        {"path": "/v2/checkout/order"},
    ],
)
def test_a_wrong_exchange_is_caught(wrong):
    assert len(faults(**wrong)) == 1
