from django.urls import include, path, re_path, register_converter
from django.urls.converters import IntConverter

from games.table import Mode
from games.views import (
    actions,
    advice,
    challenge_making,
    demo,
    game,
    inbox,
    joining,
    lobby_page,
    my_games,
    people,
    progress,
    puzzles,
    record,
    record_facts,
    reminders,
    rules,
    tempo,
    tv,
    way_in,
)
from games.views.casual_urls import urlpatterns as games_without_account
from games.views.study_urls import urlpatterns as study


class RowId(IntConverter):
    regex = "[0-9]{1,18}"  # anything longer would overflow the database


register_converter(RowId, "id")

# Under both /demo/ and /games/<id>/.
about_a_game = [
    path("record.json", record.download),
    path("challenge/", challenge_making.make),
    *study,
]

one_game = [
    path("", game.game_page, name="game"),
    path("local/", game.play, {"mode": Mode.LOCAL}, name="local"),
    path("live/", game.play, {"mode": Mode.LIVE}, name="live"),
    path("watch/<slug:token>/", game.watch, name="watch"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("resign/", actions.resign, name="resign"),
    path("remove/", actions.remove, name="remove_player"),
    path("delete/", actions.delete, name="delete_game"),
    path("leave/", actions.leave, name="leave_game"),
    path("auto-turns/", actions.auto_turns, name="auto_turns"),
    path("pause/", tempo.pause, name="pause"),
    path("stand-in/", tempo.stand_in, name="stand_in"),
    path("back/", tempo.back, name="back"),
    path("guest/", actions.seat_guest, name="seat_guest"),
    path("arrange/", lobby_page.arrange, name="arrange_table"),
    path("start/", lobby_page.start, name="start_game"),
    path("move-seat/", actions.move_seat, name="move_seat"),
    path("join-link/", actions.link, {"field": "join_token"}, name="join_link"),
    path("watch-link/", actions.link, {"field": "watch_token"}, name="watch_link"),
    path("tv/", tv.switch, name="tv_switch"),
    path("rematch/", actions.rematch, name="rematch"),
    *about_a_game,
]

urlpatterns = [
    path("demo/", demo.demo, name="demo"),
    path("demo/restart/", demo.restart, name="demo_restart"),
    path("demo/", include(about_a_game)),
    path("games/", my_games.my_games, name="my_games"),
    path("play/", way_in.play, name="play"),
    path("games/lineup/", way_in.lineup, name="lineup"),
    path("games/record-facts.js", record_facts.script),
    path("games/notices/", inbox.dismiss, name="dismiss_notices"),
    path("games/block/", people.block, name="block"),
    path("games/mail/", people.choose_mail, name="choose_mail"),
    path("games/push/", reminders.choose_push, name="choose_push"),
    path("games/push/renewal/", reminders.renewal, name="push_renewal"),
    path("games/unsubscribe/<slug:token>/", people.unsubscribe, name="unsubscribe"),
    path("games/<id:game_id>/", include(one_game)),
    path("join/", joining.enter_code, name="enter_code"),
    path("join/<str:typed>/", joining.join_by_code, name="join_by_code"),
    path("events/", include("games.views.events.urls")),
    path("tv/", tv.enter_code, name="tv"),
    path("tv/<slug:token>/", tv.screen, name="tv_screen"),
    path("profile/progress/", progress.progress_page, name="progress"),
    path("profile/progress/<slug:habit>/", puzzles.habit_page),
    path("advice/", advice.advice_page, name="advice"),
    re_path(r"^advice/(?P<dice>[1-6]{1,5})-(?P<kept>[0-4]{0,5})\.png$", advice.dice_picture),
    path("rules/<slug:game>/", rules.rules_page, name="rules"),
    path("rules/house/<str:token>/", rules.house_rules_page),
    path("challenges/", include("games.views.challenge_urls")),
    path("sheets/", include("games.views.sheet_urls")),
    *games_without_account,
]
