"""Making a circle, joining and leaving it, and what its owner may do."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from accounts.locks import lock_users
from accounts.models import User
from circles import limits
from circles.models import Circle, Membership
from games.models import Block
from games.models.people import new_token
from games.rules.design import Design
from games.rules.design_json import as_text
from games.rules.sheets import house
from games.seats.blocks import blocked_either_way
from games.table.refusals import NoAccess, NotAllowed


def circles_of(user: User) -> QuerySet[Circle]:
    return Circle.objects.filter(pk__in=Membership.objects.filter(user=user).values("circle_id"))


def not_a_member() -> NoAccess:
    return NoAccess(gettext_noop("Only its members can see a circle. Ask for its link to join."))


def invitation(token: str, user_id: int | None) -> QuerySet[Circle]:
    """The circle that a link leads to. To someone whom its owner has blocked, it leads nowhere."""
    blockers = Block.objects.filter(blocked_id=user_id or 0).values("user_id")
    return Circle.objects.filter(join_token=token).exclude(owner__in=blockers)


@transaction.atomic
def create(owner: User, name: str) -> Circle:
    """The same name again gives the same circle, so that a double tap makes one."""
    _lock(owner)
    if earlier := Circle.objects.filter(owner=owner, name=name).first():
        return earlier
    circle = Circle.objects.create(name=name, owner=owner)
    _admit(circle, owner)
    return circle


@transaction.atomic
def join(token: str, user: User) -> Circle:
    _lock(user)
    circle = invitation(token, user.pk).select_for_update(no_key=True).first()
    if circle is None:
        raise NotAllowed(gettext_noop("This link is no longer valid. Ask for a new one."))
    if not circle.memberships.filter(user=user).exists():
        _admit(circle, user)
    return circle


def leave(circle_id: int, user: User) -> None:
    """An owner is followed by the member of longest standing. The last takes the circle along."""
    with _locked(circle_id, user) as circle:
        circle.memberships.filter(user=user).delete()
        heir = circle.memberships.order_by("-user__is_active", "joined_at", "pk").first()
        if heir is None:
            circle.delete()
        elif circle.owner_id == user.pk:
            circle.owner_id = heir.user_id
            circle.save()


def rename(circle_id: int, owner: User, name: str) -> None:
    with _changing(circle_id, owner) as circle:
        circle.name = name


def choose_sheet(circle_id: int, owner: User, design: Design | None) -> None:
    with _changing(circle_id, owner) as circle:
        circle.sheet = as_text(design)
        circle.last_kind = house(design).kind if design else circle.last_kind


def renew_link(circle_id: int, owner: User) -> None:
    with _changing(circle_id, owner) as circle:
        circle.join_token = new_token()


def remove(circle_id: int, owner: User, user_id: int) -> None:
    """The link is renewed too, or they could come straight back."""
    with _changing(circle_id, owner) as circle:
        other_member(circle, user_id).delete()
        circle.join_token = new_token()


def hand_over(circle_id: int, owner: User, user_id: int) -> None:
    with _changing(circle_id, owner) as circle:
        heir = other_member(circle, user_id).user
        if not heir.is_active or heir.pk in blocked_either_way(owner.pk):
            raise NotAllowed(gettext_noop("This member cannot take over. Choose another."))
        circle.owner = heir


def check_owner(circle: Circle, user: User) -> None:
    if circle.owner_id != user.pk:
        raise NotAllowed(gettext_noop("Only the member in charge of the circle can do that."))


def other_member(circle: Circle, user_id: int) -> Membership:
    """Any member but the owner."""
    found = circle.memberships.exclude(user_id=circle.owner_id).filter(user_id=user_id).first()
    if found is None:
        raise NotAllowed(gettext_noop("That person is not among the circle’s other members."))
    return found


def _lock(user: User) -> None:
    if not all(row.is_active for row in lock_users(user.pk)):
        raise not_a_member()


def _admit(circle: Circle, user: User) -> None:
    if Membership.objects.filter(user=user).count() >= limits.CIRCLES_PER_USER:
        raise NotAllowed(
            gettext_noop("You are in as many circles as one can be (%(limit)d). Leave one first."),
            limit=limits.CIRCLES_PER_USER,
        )
    if circle.memberships.count() >= limits.MEMBERS:
        raise NotAllowed(
            gettext_noop("This circle is full (members: %(limit)d)."), limit=limits.MEMBERS
        )
    Membership.objects.create(circle=circle, user=user)


@contextmanager
def _locked(circle_id: int, user: User) -> Iterator[Circle]:
    with transaction.atomic():
        circle = Circle.objects.select_for_update(no_key=True).filter(pk=circle_id).first()
        if circle is None or not circle.memberships.filter(user=user).exists():
            raise not_a_member()
        yield circle


@contextmanager
def _changing(circle_id: int, owner: User) -> Iterator[Circle]:
    with _locked(circle_id, owner) as circle:
        check_owner(circle, owner)
        yield circle
        circle.save()
