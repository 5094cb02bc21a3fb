"""The currencies that PayPal takes: https://developer.paypal.com/docs/api/reference/currency-codes/"""

from decimal import Decimal

# PayPal refuses a fraction of these, though the forint and Taiwan's dollar do have them.
WITHOUT_DECIMALS = {"HUF", "JPY", "TWD"}
CURRENCIES = WITHOUT_DECIMALS | {
    *("AUD", "BRL", "CAD", "CHF", "CNY", "CZK", "DKK", "EUR", "GBP", "HKD", "ILS"),
    *("MXN", "MYR", "NOK", "NZD", "PHP", "PLN", "RUB", "SEK", "SGD", "THB", "USD"),
}


def amount(cents: int, currency: str) -> Decimal:
    """With as many decimals as PayPal wants. Cents are hundredths in every currency."""
    return Decimal(cents // 100) if currency in WITHOUT_DECIMALS else Decimal(cents).scaleb(-2)
