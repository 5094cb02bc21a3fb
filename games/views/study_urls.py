"""Routes under a game, or the demo, for looking at it again and for the coach."""

from django.urls import path

from games.views import hint, puzzles, study

urlpatterns = [
    path("replay/", study.replay_page),
    path("review/", study.review_page),
    path("puzzles/", puzzles.puzzles_page),
    path("story/", study.story_part),
    path("check/", study.check_page),
    path("hint/", hint.hint),
]
