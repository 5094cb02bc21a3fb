from django.urls import path

import games.urls  # noqa: F401  (registers the `id` converter)
from chat import names, views

urlpatterns = [
    path("games/<id:game_id>/chat/", views.history, name="chat"),
    path("games/<id:game_id>/chat/<id:number>/report/", views.report, name="report_message"),
    path("report/<str:token>/", names.report, name="report_name"),
]
