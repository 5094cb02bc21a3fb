from django.contrib import admin
from django.urls import include, path
from django.views.generic import TemplateView

from yams_site import themes

urlpatterns = [
    path("", TemplateView.as_view(template_name="home.html"), name="home"),
    path("theme/", themes.choose_theme, name="theme"),
    path("language/", include("django.conf.urls.i18n")),
    path("", include("accounts.urls")),
    path("credits/", include("credits.urls")),
    path("", include("games.urls")),
    path("", include("chat.urls")),
    path("admin/", admin.site.urls),
]
