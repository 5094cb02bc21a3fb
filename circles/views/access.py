from django.http import Http404, HttpRequest

from circles import membership
from circles.models import Circle
from games.table.refusals import explain
from games.views.access import user_of


def own_circle(request: HttpRequest, circle_id: int) -> Circle:
    """To anyone but a member, a circle is like one that does not exist."""
    circle = membership.circles_of(user_of(request)).filter(pk=circle_id).first()
    if circle is None:
        raise Http404(explain(membership.not_a_member()))
    return circle
