from games.models.connection import Connection
from games.models.game import Game, Move, ScoreSheet
from games.models.people import Block, MailChoice
from games.models.results import Rivalry, Tally

__all__ = ["Block", "Connection", "Game", "MailChoice", "Move", "Rivalry", "ScoreSheet", "Tally"]
