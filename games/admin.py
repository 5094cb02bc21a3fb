"""Games in the admin: all read-only, since only the pipeline may change one."""

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.admin_base import CarefulAdmin
from credits.admin import NoChanges
from games.models import Game, Move, ScoreSheet
from games.stores.database import table_from

GAME_COLUMNS = ("id", "kind", "venue", "status", "owner", "version", "created_at")


class SheetInline(NoChanges, admin.TabularInline[ScoreSheet, Game]):
    model = ScoreSheet
    fields = ["seat", "name", "kind", "user", "level", "total", "won", "removed"]


@admin.register(Game)
class GameAdmin(NoChanges, CarefulAdmin[Game]):
    list_display = GAME_COLUMNS
    list_filter = ["kind", "venue", "status"]
    list_select_related = ["owner"]
    search_fields = ["=id", "owner__username", "sheets__name"]
    fields = [*GAME_COLUMNS, "auto_turns", "live_only", "seed_hash", "revealed_seed", "log"]
    inlines = [SheetInline]
    view_on_site = False  # a game's pages are for those who have a seat, which an admin has not

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Filters typed into the address, such as seed__startswith, would give a seed away.
        return lookup.removesuffix("__exact") in GAME_COLUMNS

    @admin.display(description=_("Hash of the seed"))
    def seed_hash(self, game: Game) -> str:
        return table_from(game).seed_hash

    @admin.display(description=_("Seed"))
    def revealed_seed(self, game: Game) -> str:
        return table_from(game).seed or "–"

    @admin.display(description=_("Moves"))
    def log(self, game: Game) -> str:
        return format_html('<a href="../../../move/?q={}">{}</a>', game.pk, game.version)


@admin.register(Move)
class MoveAdmin(NoChanges, CarefulAdmin[Move]):
    list_display = ["game", "number", "seat", "author", "data", "made_at"]
    list_select_related = ["game", "author"]
    search_fields = ["=game__id"]
    show_full_result_count = False
