"""The site's routes, with the pages that answer when none of them can."""

from django.urls import include, path

from yams_site import error_pages

urlpatterns = [path("", include("yams_site.urls"))]

handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error
