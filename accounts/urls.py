from django.urls import include, path
from django.views.generic import TemplateView

urlpatterns = [
    path("accounts/", include("allauth.urls")),
    path("profile/", TemplateView.as_view(template_name="base.html"), name="profile"),
    path("terms/", TemplateView.as_view(template_name="base.html"), name="terms"),
    path("privacy/", TemplateView.as_view(template_name="base.html"), name="privacy"),
]
