"""Games in the admin, read-only since only the pipeline may change one, and users' sheets."""

from collections.abc import Callable, Mapping
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.admin_base import CarefulAdmin, NoChanges, OnlyRemoved
from accounts.admin_words import call
from games.display.sheet import words
from games.models import Game, KeptSheet, Move, SeatRow
from games.play.stores.database import table_from
from games.rules.design import Design
from games.rules.sheets import HOUSE
from games.sheets import keeping
from games.table import SeatKind, Venue
from games.table.catalogue import CATALOGUE, HOUSE_TITLE
from games.table.opponents import OPPONENTS

GAME_COLUMNS = ("id", "kind", "status", "owner", "venue", "version", "created_at")
TITLES = {"kind": _("game"), "status": _("State"), "venue": _("where")}
WORDS: dict[str, Mapping[str, StrOrPromise]] = {
    "kind": {name: listing.title for name, listing in CATALOGUE.items()} | {HOUSE: HOUSE_TITLE},
    "status": {"open": _("Under way"), "closed": _("Finished"), "deleted": _("Deleted")},
    "venue": {
        Venue.MY_GAMES: _("My Games"),
        Venue.CASUAL: _("On one device"),
        Venue.DAILY: _("Daily game"),
        Venue.PAD: _("Score pad"),
        Venue.CHALLENGE: _("Challenge"),
        Venue.EVENT: _("Event"),
    },
}
SITTERS = {
    SeatKind.USER: _("user"),
    SeatKind.GUEST: _("guest"),
    SeatKind.BOT: _("bot"),
    SeatKind.OPEN: _("Open seat"),
}

call(
    Game,
    _("game"),
    _("games"),
    owner=_("owner"),
    version=_("Moves"),
    auto_turns=_("turns pass by themselves"),
    live_only=_("live only"),
)
call(
    SeatRow,
    _("seat"),
    _("seats"),
    name=_("name"),
    total=_("Total"),
    won=_("winner"),
    removed=_("removed"),
)
call(Move, _("move"), _("moves"), data=_("move"), made_at=_("time"))
call(KeptSheet, _("sheet"), _("sheets"), owner=_("user"), changed_at=_("time"))


def _in_words(name: str) -> Callable[[Game], StrOrPromise]:
    @admin.display(description=TITLES[name], ordering=name)
    def column(game: Game) -> StrOrPromise:
        return WORDS[name].get(value := getattr(game, name), value)

    column.__name__ = name
    return column


COLUMNS: list[Any] = [_in_words(name) if name in WORDS else name for name in GAME_COLUMNS]


def _filter(name: str) -> type[admin.SimpleListFilter]:
    class Filter(admin.SimpleListFilter):
        title, parameter_name = TITLES[name], name

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[Any]:
            return list(WORDS[name].items())

        def queryset(self, request: HttpRequest, games: QuerySet[Game]) -> QuerySet[Game]:
            return games.filter(**{name: self.value()}) if self.value() else games

    return Filter


def _sheet_in_words(design: Design) -> str:
    language = get_language()
    titles = words.words_for(language, design)
    columns = (f"{titles.column(c)} · {words.filling(language, c)}" for c in design.columns)
    return "\n".join(filter(None, (design.name, *columns, *map(titles.row_sentence, design.rows))))


class SeatInline(NoChanges, admin.TabularInline[SeatRow, Game]):
    model = SeatRow
    fields = ["seat", "name", "sitter", "user", "total", "won", "removed"]
    readonly_fields = ["sitter"]

    @admin.display(description=_("kind"))
    def sitter(self, row: SeatRow) -> str:
        level = OPPONENTS[row.level].title if row.level else ""
        return f"{SITTERS[SeatKind(row.kind)]} {level}"


@admin.register(Game)
class GameAdmin(NoChanges, CarefulAdmin[Game]):
    list_display = COLUMNS
    list_filter = [_filter(name) for name in WORDS]
    list_select_related = ["owner"]
    search_fields = ["=id", "owner__username", "seats__name"]
    readonly_fields = [
        *COLUMNS,
        *("house_rules", "auto_turns", "live_only", "seed_hash", "revealed_seed", "log"),
    ]
    fields = (*readonly_fields,)
    inlines = [SeatInline]
    view_on_site = False  # a game's pages are for those who have a seat, which an admin has not

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Filters typed into the address, such as seed__startswith, would give a seed away.
        return lookup.removesuffix("__exact") in GAME_COLUMNS

    @admin.display(description=_("House rules"))
    def house_rules(self, game: Game) -> str:
        return _sheet_in_words(game.design) if game.design else "–"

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
    fields = ["game", "number", "seat", "author", "data", "made_at"]
    list_select_related = ["game", "author"]
    search_fields = ["=game__id"]
    show_full_result_count = False


@admin.register(KeptSheet)
class KeptSheetAdmin(OnlyRemoved, CarefulAdmin[KeptSheet]):
    """For a sheet whose names give offence. Its link is its owner's secret."""

    list_display = ["name", "owner", "is_shared", "changed_at"]
    list_select_related = ["owner"]
    search_fields = ["owner__username", "sheet"]
    readonly_fields = ["owner", "changed_at", "is_shared", "house_rules"]
    fields = (*readonly_fields,)
    actions = ["withdraw_links"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False  # token__startswith would give a link away

    @admin.display(description=_("name"))
    def name(self, kept: KeptSheet) -> str:
        return str(kept)

    @admin.display(description=_("Shared by a link"), boolean=True)
    def is_shared(self, kept: KeptSheet) -> bool:
        return bool(kept.token and kept.owner_id)

    @admin.display(description=_("House rules"))
    def house_rules(self, kept: KeptSheet) -> str:
        return _sheet_in_words(kept.design)

    @admin.action(description=_("Revoke the links"), permissions=["delete"])
    def withdraw_links(self, request: HttpRequest, sheets: QuerySet[KeptSheet]) -> None:
        shared = sheets.exclude(token="").exclude(owner=None)
        for kept in shared:
            keeping.withdraw(kept.pk)
            self.log_change(request, kept, str(_("Revoke the link")))
        self.message_user(request, _("Links revoked: %(count)d") % {"count": len(shared)})
