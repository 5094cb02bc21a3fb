"""A visitor's three lifetime numbers, at the game that keeps them."""

from games.casual.visitor import Visitor
from games.models import Game, Player
from games.table import Table, Venue
from games.table.authority import has_one_person
from games.table.catalogue import STATS_GAME
from games.table.standings import standing


def stats_of(visitor: Visitor) -> Player:
    return Player.objects.filter(**visitor.identity).first() or Player()


def count_game(table: Table) -> None:
    if table.game != STATS_GAME.name or table.venue == Venue.PAD or not has_one_person(table):
        return
    game = Game.objects.get(pk=table.id)
    identity = Visitor(game.owner, game.browser).identity
    player, _ = Player.objects.select_for_update(no_key=True).get_or_create(**identity)
    won, _, total = standing(table, table.owner_seat)
    player.played += 1
    player.won += won and len(table.seats) > 1
    if not table.hinted:
        player.best = max(player.best or 0, total)
    player.save()
