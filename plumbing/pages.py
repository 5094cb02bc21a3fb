"""What most views have in common."""

from collections.abc import Callable
from typing import TypeVar

from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def fresh_page(view: View) -> View:
    """A page that is only read, and that no cache may keep."""
    return require_safe(never_cache(view))


def fresh_form(view: View) -> View:
    """As `fresh_page`, and it also takes a POST."""
    return require_http_methods(["GET", "HEAD", "POST"])(never_cache(view))


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None
