"""The new-game form."""

import hashlib
import secrets
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from accounts.models import User, invitable_users
from credits.ledger import TooFewCredits
from games.catalogue import MY_GAMES
from games.lineup import INVITATION, read_lineup
from games.names import split_names
from games.table import Seat, SeatKind


def too_few_credits(shortage: TooFewCredits) -> str:
    return _("This game needs %(needed)d credits, and you have %(balance)d.") % {
        "needed": shortage.needed,
        "balance": shortage.balance,
    }


class NewGameForm(forms.Form):
    game = forms.ChoiceField(choices=MY_GAMES.items(), required=False)
    live_only = forms.BooleanField(required=False)
    auto_turns = forms.BooleanField(required=False)
    key = forms.CharField(required=False, max_length=64)

    def __init__(self, owner: User, data: QueryDict | None = None, game: str = "") -> None:
        """`game` is the one to offer first on an empty form."""
        super().__init__(data, initial={"game": game})
        titles = get_text_list(list(MY_GAMES.values()), _("or"))
        self.fields["game"].error_messages["invalid_choice"] = _("Choose %(games)s.") % {
            "games": titles
        }
        self.owner = owner
        # The form's buttons for friends, bots and open seats each send one more name as `add`.
        self.names = split_names(data.getlist("players") + data.getlist("add")) if data else []
        self.seats: tuple[Seat, ...] = ()

    @property
    def kind(self) -> str:
        chosen: str = self.data.get("game", self.initial["game"])
        return chosen if chosen in MY_GAMES else next(iter(MY_GAMES))

    @property
    def typed_players(self) -> str:
        return ", ".join(self.names)

    @property
    def fresh_key(self) -> str:
        return secrets.token_hex(12)

    def clean(self) -> dict[str, Any]:
        self.seats = read_lineup(self.owner, self.kind, self.names)
        return self.cleaned_data

    def creation_key(self) -> str:
        """The same for a double-click, but not when an old page is sent with other choices."""
        if not self.cleaned_data["key"]:
            return ""
        choices = (sorted(self.cleaned_data.items()), self.names)
        return hashlib.sha256(ascii(choices).encode()).hexdigest()

    def lookalike_users(self) -> list[str]:
        """Users whose name was typed in small letters, and so became a guest's."""
        guests = [seat.name for seat in self.seats if seat.kind == SeatKind.GUEST]
        capitals = [name.upper() for name in guests if name.isascii()]
        seated = [seat.name for seat in self.seats]
        users = invitable_users().filter(username__in=filter(INVITATION.fullmatch, capitals))
        return list(users.exclude(username__in=seated).values_list("username", flat=True))
