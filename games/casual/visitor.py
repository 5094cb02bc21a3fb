"""Whose a game without an account is: the account that is logged in, or else the browser."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.models import Game, Player


@dataclass(frozen=True, slots=True)
class Visitor:
    user: User | None
    browser: str

    @property
    def games(self) -> Q:
        """A filter for the visitor's games, those begun before logging in included."""
        anonymous = Q(owner=None, browser=self.browser)
        return anonymous | Q(owner=self.user) if self.user else anonymous

    @property
    def players(self) -> Q:
        """A filter for the account's and the browser's `Player`."""
        return Q(browser=self.browser) | Q(user=self.user) if self.user else Q(browser=self.browser)

    @property
    def ownership(self) -> dict[str, Any]:
        """The fields that make a game the visitor's."""
        return {"owner": self.user, "browser": "" if self.user else self.browser}

    @property
    def identity(self) -> dict[str, Any]:
        """The fields that name the visitor's own `Player`."""
        return {"user": self.user} if self.user else {"browser": self.browser}

    @transaction.atomic
    def lock_player(self) -> Player:
        """Note a new game, and hold the visitor's row until the transaction ends."""
        # Not update_or_create, whose stronger lock deadlocks with an attempt that points here.
        player, _ = Player.objects.select_for_update(no_key=True).get_or_create(**self.identity)
        player.last_started = timezone.now()
        player.save(update_fields=["last_started"])
        return player

    def adopt(self, game: Game) -> None:
        """Give the account a game that its browser began before logging in."""
        if self.user and game.owner_id is None:
            Game.objects.filter(pk=game.pk, owner=None).update(**self.ownership)
            game.owner, game.browser = self.user, ""
