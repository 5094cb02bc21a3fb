"""The coach's figures as people read them: points, or percent of a chance to win."""

from dataclasses import dataclass

from django.utils.formats import number_format
from django.utils.translation import gettext as _


@dataclass(frozen=True, slots=True)
class Unit:
    in_points: bool

    def scaled(self, value: float) -> float:
        return value if self.in_points else 100 * value

    def rounded(self, value: float) -> float:
        """The value that `plain` writes, still in the coach's unit."""
        return round(value, 1 if self.in_points else 3)

    def plain(self, value: float) -> str:
        return self._write(value, plus="")

    def brief(self, value: float) -> str:
        """As `plain`, but a whole number of points has no decimal."""
        whole = round(value)
        return str(whole) if self.in_points and self.rounded(value) == whole else self.plain(value)

    def signed(self, value: float) -> str:
        return self._write(value, plus="+")

    def _write(self, value: float, plus: str) -> str:
        shown = self.scaled(self.rounded(value))
        sign = "−" if shown < 0 else plus if shown else ""
        number = sign + number_format(f"{abs(shown):.1f}")
        return number if self.in_points else _("%(number)s%%") % {"number": number}
