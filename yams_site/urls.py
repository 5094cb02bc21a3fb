from django.contrib import admin
from django.urls import include, path

from games.views.home import home
from yams_site import home_screen, themes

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
    path("", include("yams_site.ops_urls")),
    path("admin/", admin.site.urls),
]
