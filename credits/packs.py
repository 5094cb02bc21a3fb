"""What is on sale. Prices come from the settings alone: a form only names a pack."""

from dataclasses import dataclass
from decimal import Decimal

from django.conf import settings

from credits.paypal import currencies


@dataclass(frozen=True)
class Pack:
    credits: int
    cents: int
    currency: str

    @property
    def price(self) -> Decimal:
        return currencies.amount(self.cents, self.currency)

    @property
    def two_player_games(self) -> int:
        return self.credits // 2


def on_sale() -> dict[str, Pack]:
    prices = sorted(settings.PACKS.items())
    return {str(credits): Pack(credits, cents, settings.CURRENCY) for credits, cents in prices}
