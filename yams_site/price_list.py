"""Reads YAMS_CURRENCY and YAMS_PACKS."""

import re
import unicodedata
from decimal import Decimal

from django.core.exceptions import ImproperlyConfigured

from credits.paypal.currencies import CURRENCIES, WITHOUT_DECIMALS

USUAL_PACKS = "20:3.00,40:5.00,100:10.00"
PACK = re.compile(r"\s*([0-9]{1,9})\s*:\s*([0-9]{1,9}(?:\.([0-9]{1,9}))?)\s*")
MOST_CREDITS = 100_000
MOST_PRICE = 1_000_000


def currency(value: str) -> str:
    code = unicodedata.normalize("NFKC", value).upper() or "USD"
    if code not in CURRENCIES:
        known = ", ".join(sorted(CURRENCIES))
        raise ImproperlyConfigured(f"YAMS_CURRENCY must be one that PayPal takes: {known}.")
    return code


def packs(value: str, currency: str) -> dict[int, int]:
    """The cents that each number of credits costs."""
    if not value and currency in WITHOUT_DECIMALS:
        raise _wrong(f"set it, since the usual prices do not suit YAMS_CURRENCY={currency}")
    prices: dict[int, int] = {}
    for pack in unicodedata.normalize("NFKC", value or USUAL_PACKS).strip(",").split(","):
        if not (found := PACK.fullmatch(pack)):
            raise _wrong(f"{pack.strip()!r} is not CREDITS:PRICE. Write it like {USUAL_PACKS}")
        credits, price, decimals = int(found[1]), Decimal(found[2]), found[3] or ""
        if not 0 < credits <= MOST_CREDITS:
            raise _wrong(f"a pack holds from 1 to {MOST_CREDITS} credits, not {credits}")
        if credits in prices:
            raise _wrong(f"the pack of {credits} credits is there twice")
        if decimals and currency in WITHOUT_DECIMALS:
            raise _wrong(f"PayPal takes no decimals in {currency}, so {price} will not do")
        if len(decimals) > 2:
            raise _wrong(f"PayPal takes two decimals in {currency}, so {price} will not do")
        if not 0 < price <= MOST_PRICE:
            raise _wrong(f"a price is above 0 and at most {MOST_PRICE}, not {price}")
        prices[credits] = int(price * 100)
    return prices


def _wrong(fault: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"YAMS_PACKS: {fault}.")
