from django.urls import include, path

import games.urls  # noqa: F401  (registers the `id` converter)
from circles.views import events, joining, members, pages, sheet

one_circle = [
    path("", pages.circle_page, name="circle"),
    path("replays/<id:game_id>/", pages.record_replay, name="circle_replay"),
    path("sheet/", sheet.choose, name="circle_sheet"),
    path("events/", events.hold, name="circle_new_event"),
    path("events/<id:event_id>/", events.result, name="circle_event"),
    path("members/", members.members_page, name="circle_members"),
    path("members/<id:user_id>/remove/", members.remove, name="circle_remove"),
    path("members/<id:user_id>/hand-over/", members.hand_over, name="circle_hand_over"),
    path("members/link/", members.renew_link, name="circle_link"),
    path("members/leave/", members.leave, name="circle_leave"),
]

urlpatterns = [
    path("", joining.my_circles, name="circles"),
    path("join/<slug:token>/", joining.join, name="circle_join"),
    path("<id:circle_id>/", include(one_circle)),
]
