from django.urls import path

from games.views import challenges

urlpatterns = [
    path("", challenges.own_list, name="challenges"),
    path("<slug:token>/", challenges.link, name="challenge"),
    path("<slug:token>/play/", challenges.table, name="challenge_table"),
    path("<slug:token>/turn/", challenges.latest_turn),
    path("<slug:token>/against/<id:entry_id>/", challenges.against),
    path("<slug:token>/withdraw/", challenges.withdraw),
]
