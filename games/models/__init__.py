from games.models.casual import Daily, DailyAttempt, Player, QuickDaily, QuickDailyAttempt
from games.models.code import JoinCode
from games.models.connection import Connection
from games.models.game import Game, Move, ScoreSheet
from games.models.notice import Notice
from games.models.people import Block, MailChoice
from games.models.pulse import Pulse
from games.models.results import Rivalry, Tally
from games.models.screen import Screen
from games.models.turn_notices import PushSubscription, Told

__all__ = [
    "Block",
    "Connection",
    "Daily",
    "DailyAttempt",
    "Game",
    "JoinCode",
    "MailChoice",
    "Move",
    "Notice",
    "Player",
    "Pulse",
    "PushSubscription",
    "QuickDaily",
    "QuickDailyAttempt",
    "Rivalry",
    "ScoreSheet",
    "Screen",
    "Tally",
    "Told",
]
