from django.contrib import admin
from django.urls import include, path, re_path

from games.views.home import home
from yams_site import error_pages, home_screen, themes
from yams_site.health import healthz
from yams_site.metrics import metrics
from yams_site.set_up import no_sockets

urlpatterns = [
    path("", home, name="home"),
    path("theme/", themes.choose_theme, name="theme"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("service-worker.js", home_screen.service_worker, name="service_worker"),
    path("favicon.ico", home_screen.favicon),
    path("offline/", home_screen.offline, name="offline"),
    path("language/", include("django.conf.urls.i18n")),
    path("", include("accounts.urls")),
    path("credits/", include("credits.urls")),
    path("", include("games.urls")),
    path("", include("chat.urls")),
    path("circles/", include("circles.urls")),
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
    re_path(r"^(?:no-sockets\Z|ws/)", no_sockets),
    path("admin/", admin.site.urls),
]

handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error
