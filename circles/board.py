"""A circle as one member sees it. Nothing here reads a finished game, and a page gets few rows."""

from collections import Counter
from typing import NamedTuple

from django.db.models import F, FloatField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Cast, NullIf
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from circles.models import ALL_TIME, Circle, Membership
from games.models import Game
from games.seats import codes
from games.seats.blocks import blocked_either_way
from games.table.averages import whole_average

MOST_LINES = 10
# The column of `Score` that holds each, its title, and how its number is written.
RECORDS = (("best", _("Highest score"), "d"), ("margin", _("Biggest win"), "+d"))


class Member(NamedTuple):
    id: int
    username: str
    name: str


class Line(NamedTuple):
    rank: str
    name: str
    is_own: bool
    figures: tuple[str, ...]  # games, wins, average, best and rating


class Record(NamedTuple):
    title: StrOrPromise
    figure: str
    member: Member
    game_id: int


class OpenTable(NamedTuple):
    host: Member
    title: StrOrPromise
    url: str


class Board:
    """Leaves out deactivated members, and those with a block between them and the viewer."""

    def __init__(self, circle: Circle, viewer_id: int) -> None:
        self.circle, self.viewer_id = circle, viewer_id
        self.hidden = blocked_either_way(viewer_id)
        rows = self.memberships.order_by("-active_at", "pk").values_list(
            "user_id", "user__username", "user__name"
        )
        bearers = Counter(name for _id, _username, name in rows)
        # The latest to play come first. Namesakes go by their usernames.
        self.members = {
            user_id: Member(user_id, username, name if name and bearers[name] == 1 else username)
            for user_id, username, name in rows
        }

    @property
    def memberships(self) -> QuerySet[Membership]:
        return self.circle.memberships.filter(user__is_active=True).exclude(user_id__in=self.hidden)

    @property
    def others(self) -> list[Member]:
        return [member for member in self.members.values() if member.id != self.viewer_id]

    def open_tables(self) -> list[OpenTable]:
        """Each member's latest. An open seat is not one: its link was meant for someone."""
        hosts = Membership.objects.filter(circle=self.circle).values("user_id")
        # Codes are few. Given a join, SQLite would start from every game that a member has owned.
        game = Game.objects.filter(pk=OuterRef("game_id"))
        waiting = (
            codes.valid()
            .filter(seat=None)
            .annotate(
                host=Subquery(game.values("owner_id")),
                kind=Subquery(game.values("kind")),
                sheet=Subquery(game.values("sheet")),
            )
            .filter(host__in=hosts)
            .order_by("made_at")
        )
        latest = {}
        for host, kind, sheet, code in waiting.values_list("host", "kind", "sheet", "code"):
            if host in self.members:
                title = Game(kind=kind, sheet=sheet).listing.title
                latest[host] = OpenTable(self.members[host], title, codes.join_path(code))
        return list(latest.values())

    def standings(self, kind: str, period: str, most: int | None) -> tuple[list[Line], int]:
        """The first lines of a table and the viewer's own, and the number left out."""
        scores = self.circle.scores.filter(kind=kind, period=period)
        average = Cast("completed_points", FloatField()) / NullIf("completed", 0)
        rows = (
            scores.annotate(average=average)
            .order_by("-won", "played", F("average").desc(nulls_last=True), "pk")
            .values_list(
                "user_id", "played", "won", "completed_points", "completed", "best", "rating"
            )
        )
        ranked = [row for row in rows if row[0] in self.members]
        lines = [
            self._line(rank, row)
            for rank, row in enumerate(ranked, 1)
            if most is None or rank <= most or row[0] == self.viewer_id
        ]
        return lines, len(ranked) - len(lines)

    def records(self, kind: str) -> list[Record]:
        """Of all time. Of two that are equal, the older game holds it."""
        scores = self.circle.scores.filter(kind=kind, period=ALL_TIME)
        records = []
        for column, title, style in RECORDS:
            game = f"{column}_game_id"
            held = scores.filter(~Q(**{game: None})).order_by(f"-{column}", game)
            for user_id, points, game_id in held.values_list("user_id", column, game):
                if user_id in self.members:
                    figure = format(points, style)
                    records.append(Record(title, figure, self.members[user_id], game_id))
                    break
        return records

    def _line(self, rank: int, row: tuple[int, int, int, int, int, int | None, int | None]) -> Line:
        user_id, played, won, points, completed, best, rating = row
        average = whole_average(points, completed) if completed else None
        figures = ("–" if n is None else str(n) for n in (played, won, average, best, rating))
        return Line(str(rank), self.members[user_id].name, user_id == self.viewer_id, (*figures,))
