"""An amount of money, as the reader's language writes it."""

from decimal import Decimal

from babel import Locale, numbers
from django.conf import settings
from django.utils import translation


def written(amount: Decimal, currency: str, *, short: bool = False) -> str:
    """€3.50 in English, and 3,50 € in French. `short` leaves out cents that are zero."""
    locale = translation.to_locale(translation.get_language() or settings.LANGUAGE_CODE)
    whole = amount.as_tuple().exponent == 0 or (short and amount == int(amount))
    # A bare $ would leave a Canadian guessing whose dollars are meant.
    if numbers.get_currency_symbol(currency, locale) in ("$", currency):
        figure = numbers.format_decimal(amount, "#,##0" if whole else "#,##0.00", locale)
        return f"{figure} {currency}"
    pattern = Locale.parse(locale).currency_formats["standard"].pattern
    pattern = pattern.replace(".00", "") if whole else pattern
    return numbers.format_currency(amount, currency, pattern, locale, currency_digits=False)
