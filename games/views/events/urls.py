from django.urls import include, path

from games.views.events import controls, making, pages

one_event = [
    path("", pages.event_page, name="event"),
    path("play/", pages.play, name="event_play"),
    path("standings/", pages.standings, name="event_standings"),
    path("results.csv", pages.results, name="event_results"),
    path("leave/", pages.leave, name="event_leave"),
    path("start/", controls.start),
    path("more-time/", controls.add_time),
    path("close/", controls.close_round),
    path("let-in/", controls.let_in),
    path("play-too/", controls.play_too),
    path("code/", controls.new_code, name="event_code"),
    path("end/", controls.end, name="event_end"),
    path("players/<id:player_id>/", controls.player_page, name="event_player"),
]

urlpatterns = [
    path("", making.new_event, name="new_event"),
    path("<id:event_id>/", include(one_event)),
]
