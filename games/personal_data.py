"""A user's share of the games app: handing it over, and erasing it."""

import secrets

from django.db.models import Q

from accounts.models import User
from games import pipeline, seating
from games.attempts import Attempt
from games.models import Block, Game, MailChoice, Move, Rivalry, ScoreSheet, Tally
from games.names import ERASED_NAME
from games.stores.database import GameStore
from games.table import OWNER_SEAT, Actor, Mode, Venue


def export(user: User) -> dict[str, object]:
    seated = ScoreSheet.objects.filter(user=user).values_list("game_id", flat=True)
    casual = Game.objects.filter(owner=user).exclude(venue=Venue.MY_GAMES)
    game_ids = sorted({*seated, *casual.values_list("pk", flat=True)})
    tallies = Tally.objects.filter(user=user)
    rivalries = Rivalry.objects.filter(user=user)
    return {
        "games": [_export_game(game_id) for game_id in game_ids],
        "results": list(tallies.values("kind", "played", "won", "best")),
        "results_against_friends": list(
            rivalries.values("friend__username", "kind", "ahead", "level", "behind")
        ),
        "blocked_users": list(
            Block.objects.filter(user=user).values_list("blocked__username", flat=True)
        ),
        "game_mails": MailChoice.objects.filter(user=user, wanted=True).exists(),
    }


def _export_game(game_id: int) -> dict[str, object]:
    store = GameStore(game_id)
    table = store.load()
    # The table's seed is empty for as long as it is secret.
    secret = {"seed": table.seed or None, "seed_hash": table.seed_hash}
    return {"id": game_id, **store.record().to_json(), **secret}


def erase(user: User) -> None:
    own = ScoreSheet.objects.filter(user=user).order_by("game_id")
    for game_id, seat in list(own.values_list("game_id", "seat")):
        _withdraw(user, GameStore(game_id), seat)
    for game_id, seat in ScoreSheet.objects.filter(left_by=user).values_list("game_id", "seat"):
        store = GameStore(game_id)
        with store.lock():
            seating.vacate(store, seat, ERASED_NAME)
            store.save_change()
    Move.objects.filter(author=user).update(author=None)
    Game.objects.filter(owner=user).exclude(venue=Venue.MY_GAMES).delete()
    Tally.objects.filter(user=user).delete()
    Rivalry.objects.filter(Q(user=user) | Q(friend=user)).delete()
    Block.objects.filter(Q(user=user) | Q(blocked=user)).delete()
    MailChoice.objects.filter(user=user).delete()


def _withdraw(user: User, store: GameStore, seat: int) -> None:
    """Take the user out of a game, which stays whole and playable for the other users in it."""
    with store.lock() as (table, _):
        alone = all(other.user_id in (None, user.pk) for other in table.seats)
        if alone or (seat == OWNER_SEAT and table.open_seats):
            seating.empty(store, table)
            return
        if not table.over and not table.open_seats and not table.position.out[seat]:
            attempt = Attempt({"move": "resign", "seat": seat}, secrets.token_hex(12), None)
            pipeline.submit(store, Actor(Mode.LIVE, user.pk), attempt)
    with store.lock():
        seating.vacate(store, seat, ERASED_NAME)
        # Without an owner, nobody would be left to give turns or to revoke a link.
        orphaned = {"auto_turns": True, "watch_token": ""} if seat == OWNER_SEAT else {}
        store.save_change(**orphaned)
