"""What a phone needs to install the site, and to say so when it is offline."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    fields = {
        "name": "Yams",
        "description": _("Dice with family and friends"),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f6f2e9",
        "theme_color": "#17694f",
        "icons": icons,
    }
    return JsonResponse(fields, content_type="application/manifest+json")


@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    # Served from the root, since a worker controls only the paths below its own.
    return render(request, "service-worker.js", content_type="text/javascript")


def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("img/icon-192.png"))


def offline(request: HttpRequest) -> HttpResponse:
    # Without the request: the browser keeps this page, so it must hold nobody's name.
    return HttpResponse(render_to_string("offline.html"))
