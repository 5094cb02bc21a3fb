"""Keeping a table moving: the pause, the stand-in, and coming back."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.play import timekeeping
from games.play.stores.database import GameStore
from games.table import Mode
from games.views.access import actor_of, player_required, seated_table
from games.views.actions import answer_quietly, posted_seat
from games.views.asking import refusals_as_messages


@require_POST
@player_required
def pause(request: HttpRequest, game_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        on = request.POST.get("on") == "yes"
        timekeeping.set_paused(GameStore(game_id), actor_of(request), on)
    return answer_quietly(request, game_id)


@require_POST
@player_required
def stand_in(request: HttpRequest, game_id: int) -> HttpResponse:
    table, _viewer = seated_table(request, game_id)
    with refusals_as_messages(request):
        seat = posted_seat(request, table)
        timekeeping.send_stand_in(GameStore(game_id), actor_of(request), seat)
    return answer_quietly(request, game_id)


@require_POST
@player_required
def back(request: HttpRequest, game_id: int) -> HttpResponse:
    table, _viewer = seated_table(request, game_id)
    mode = Mode.LOCAL if request.POST.get("mode") == Mode.LOCAL else Mode.LIVE
    with refusals_as_messages(request):
        seat = posted_seat(request, table)
        timekeeping.come_back(GameStore(game_id), actor_of(request, mode), seat)
    return answer_quietly(request, game_id)
