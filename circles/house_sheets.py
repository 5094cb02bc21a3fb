"""A circle's house sheet, and every set of rules that its page has a table for."""

from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from circles.models import Circle, CircleSheet, Membership
from games.rules.design import Design
from games.rules.design_json import as_text, design_in
from games.rules.sheets import house
from games.sheets.offers import CIRCLE, Offer
from games.sheets.titles import told_apart
from games.table import Table
from games.table.catalogue import CATALOGUE, MY_GAMES, Listing, house_listing, listing_of
from plumbing.prepared import prepared


class Tab(NamedTuple):
    title: StrOrPromise
    offer: Offer  # what Play starts there


def house_offer(circle_id: int, name: str, sheet: str) -> Offer:
    return Offer(f"{CIRCLE}{circle_id}", _listing_for(design_in(sheet)), circle=name)


def offers_to(user: User) -> list[Offer]:
    """The circle in which they played last comes first."""
    return [house_offer(*row) for row in _house_sheets(user.pk)]


@prepared
def _house_sheets(user_id: int) -> QuerySet[Membership, Any]:
    own = Membership.objects.filter(user=user_id).exclude(circle__sheet="")
    return own.order_by("-active_at", "pk").values_list("circle", "circle__name", "circle__sheet")


def follow(user: User, before: Design, after: Design) -> list[str]:
    """An edit reaches a circle only while the sheet's author is in charge there."""
    circles = Circle.objects.filter(owner=user, sheet=as_text(before))
    names = list(
        circles.order_by("pk").select_for_update(no_key=True).values_list("name", flat=True)
    )
    circles.update(sheet=as_text(after), last_kind=house(after).kind)
    if house(before).kind == house(after).kind:
        told = _("The house sheet of “%(circle)s” has changed with it.")
    else:
        told = _("“%(circle)s” now plays by the new rules, whose results are counted apart.")
    return [told % {"circle": name} for name in names]


def note_played(circle: Circle, table: Table) -> None:
    """Needs the circle's lock."""
    kind, design = table.rules.kind, listing_of(table.rules).design
    if design and kind not in MY_GAMES:
        latest = {"sheet": as_text(design), "played_at": timezone.now()}
        if not circle.played.filter(kind=kind).update(**latest):
            CircleSheet.objects.create(circle=circle, kind=kind, **latest)


def tabs_of(circle: Circle) -> dict[str, Tab]:
    """By kind: the house sheet, the usual games, and whatever else its members have played."""
    played = {each.kind: each.design for each in circle.played.order_by("-played_at")}
    tabs = {
        name: Tab(listing.title, Offer(name, listing))
        for name, listing in CATALOGUE.items()
        if name in MY_GAMES or name in played
    }
    if circle.sheet:
        offer = house_offer(circle.pk, circle.name, circle.sheet)
        first = {offer.listing.rules.kind: Tab(offer.listing.title, offer)}
        tabs = first | tabs | first  # it keeps its place, and wins over a sheet that plays alike
    others = [design for kind, design in played.items() if kind not in tabs]
    for kind, title in told_apart(others, [tab.title for tab in tabs.values()]).items():
        listing = house_listing(played[kind])
        tabs[kind] = Tab(title, Offer(listing.name, listing))
    return tabs


def _listing_for(design: Design) -> Listing:
    """One of the site's own sheets keeps its title, in each reader's language."""
    ours = (each for each in CATALOGUE.values() if each.in_my_games and each.design == design)
    return next(ours, None) or house_listing(design)
