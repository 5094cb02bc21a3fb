"""Routes of Lemon Dice, its daily, and Bones without an account."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
