"""Routes under a game, or the demo, for looking at it again and for the coach."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
