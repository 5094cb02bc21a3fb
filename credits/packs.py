"""What is on sale. Prices live here alone: a form only names a pack."""

from dataclasses import dataclass
from decimal import Decimal

CURRENCY = "USD"


@dataclass(frozen=True)
class Pack:
    credits: int
    cents: int

    @property
    def price(self) -> Decimal:
        return Decimal(self.cents).scaleb(-2)

    @property
    def two_player_games(self) -> int:
        return self.credits // 2


PACKS = {str(pack.credits): pack for pack in (Pack(20, 300), Pack(40, 500), Pack(100, 1000))}
