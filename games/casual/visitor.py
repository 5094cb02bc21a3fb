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
    declined: bool = False  # the user has said that what this browser played is not theirs

    @property
    def games(self) -> Q:
        """A filter for the games that the visitor can play on, though not all may be theirs."""
        anonymous = Q(owner=None, browser=self.browser)
        if self.user is None:
            return anonymous
        return Q(owner=self.user) if self.declined else Q(owner=self.user) | anonymous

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

    def owns(self, game: Game) -> bool:
        if self.user:
            return game.owner_id == self.user.pk
        return game.owner_id is None and game.browser == self.browser

    def holds(self, game: Game | None) -> bool:
        """Whether it is the account's or, having no owner, this browser's."""
        if game is None:
            return False
        is_browsers = bool(game.browser) and game.browser == self.browser
        return self.owns(game) if game.owner_id else is_browsers

    def adopt(self, game: Game | None) -> Game | None:
        """A game with no move yet becomes the user's. About any other, `belongings` asks."""
        if self.user and game and game.owner_id is None and not game.version:
            Game.objects.filter(pk=game.pk, owner=None, version=0).update(**self.ownership)
            game.refresh_from_db()
        return game
