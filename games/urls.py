from datetime import date

from django.urls import URLPattern, include, path, re_path, register_converter
from django.urls.converters import IntConverter, SlugConverter

from games.rules.sheets import HOUSE
from games.table import Mode
from games.table.catalogue import CATALOGUE, DAILY_GAME, DAILY_GAMES, Listing
from games.views import (
    actions,
    advice,
    belongings,
    casual,
    challenge_making,
    challenges,
    daily,
    demo,
    game,
    hint,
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
    sheet_editor,
    sheets,
    study,
    tempo,
    tv,
    way_in,
)
from games.views.pad import earlier, page, start


class RowId(IntConverter):
    regex = "[0-9]{1,18}"  # anything longer would overflow the database


class OfferKey(SlugConverter):
    regex = "[a-z0-9-]{1,40}"


class Day:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return value.isoformat()


register_converter(RowId, "id")
register_converter(OfferKey, "sheet")
register_converter(Day, "day")


def _casual_routes(kind: str) -> list[URLPattern]:
    return [
        path(f"{kind}/", casual.play, {"kind": kind}, name=kind),
        path(f"{kind}/new/", casual.new, {"kind": kind}, name=f"{kind}_new"),
    ]


def _daily_routes(listing: Listing) -> list[URLPattern]:
    root, game = f"{listing.name}/daily/", {"kind": listing.name}
    name = "daily" if listing is DAILY_GAME else f"{listing.name}_daily"
    return [
        path(root, daily.play, game, name=name),
        path(f"{root}<day:day>/", daily.one_day, game, name=f"{name}_day"),
        path(f"{root}calendar/", daily.calendar, game),
        path(f"{root}<day:day>/play/", daily.play_past, game),
        path(f"{root}<day:day>/bot/", daily.bots_game, game, name=f"{name}_bot"),
    ]


# Under both /demo/ and /games/<id>/.
about_a_game = [
    path("record.json", record.download),
    path("challenge/", challenge_making.make),
    path("replay/", study.replay_page),
    path("review/", study.review_page),
    path("puzzles/", puzzles.puzzles_page),
    path("story/", study.story_part),
    path("check/", study.check_page),
    path("hint/", hint.hint),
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

under_challenges = [
    path("", challenges.own_list, name="challenges"),
    path("<slug:token>/", challenges.link, name="challenge"),
    path("<slug:token>/play/", challenges.table, name="challenge_table"),
    path("<slug:token>/turn/", challenges.latest_turn),
    path("<slug:token>/against/<id:entry_id>/", challenges.against),
    path("<slug:token>/withdraw/", challenges.withdraw),
]

under_sheets = [
    path("", sheets.sheet_list, name="sheets"),
    path("<sheet:key>/", sheets.sheet_page, name="sheet"),
    path("<sheet:key>/edit/", sheet_editor.editor, name="sheet_editor"),
    path("<sheet:key>/copy/", sheets.copy),
    path("<sheet:key>/link/", sheets.link),
    path("<sheet:key>/delete/", sheets.delete),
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
    path("challenges/", include(under_challenges)),
    path("sheets/", include(under_sheets)),
    *(route for kind in (*CATALOGUE, HOUSE) for route in _casual_routes(kind)),
    *(route for listing in DAILY_GAMES for route in _daily_routes(listing)),
    path("pad/", page.pad, name="pad"),
    path("pad/new/", start.new, name="pad_new"),
    path("pad/earlier/", earlier.listed, name="pads"),
    path("pad/earlier.csv", earlier.all_as_spreadsheet, name="pads_csv"),
    path("pad/<int:number>.csv", earlier.one_as_spreadsheet, name="pad_csv"),
    path("games/belongings/", belongings.answer, name="belongings"),
]
