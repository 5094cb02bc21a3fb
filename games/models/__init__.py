from games.models.casual import Player
from games.models.code import JoinCode
from games.models.connection import Connection
from games.models.contests import Challenge, Contest, Entry, Sitting, TotalCount
from games.models.events import Event, EventEntry, EventPlayer, EventRound
from games.models.game import Game, Move, SeatRow
from games.models.inbox import InboxItem
from games.models.people import Block, MailChoice
from games.models.pulse import Pulse
from games.models.reminders import PushSubscription, Told
from games.models.results import Rivalry, Tally
from games.models.screen import Screen
from games.models.sheets import KeptSheet, PlayedSheet
