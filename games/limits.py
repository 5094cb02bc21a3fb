"""Limits on play, each well above real use. docs/reference.md lists them for operators."""

NAME_LENGTH = 20
MESSAGE_BYTES = 16 * 1024
JSON_DEPTH = 8
# Moves and other messages from one socket, or move forms from one browser.
MESSAGES_PER_WINDOW = 600
MESSAGE_WINDOW_SECONDS = 10
SOCKETS_PER_USER = 30
SPECTATORS_PER_GAME = 100
CHALLENGE_TAKERS = 50
GAMES_PER_HOUR = 60
UNANSWERED_INVITATIONS = 100
UNANSWERED_INVITATIONS_FROM_ONE = 25
ANONYMOUS_GAMES_PER_HOUR = 300
# Sheets to be solved: for one user, for the site, and in line at one time.
SOLVES_PER_HOUR = 20
SOLVES_PER_HOUR_IN_ALL = 120
SHEETS_WAITING = 30
PUSH_DEVICES = 20  # of one user
PUSH_ADDRESS_LENGTH = 2000
KEPT_SHEETS = 50  # of one user
SHEET_DRAFTS = 5  # of one browser
ANONYMOUS_SHEETS_PER_HOUR = 300
EVENT_PLAYERS = range(2, 201)
EVENT_ROUNDS = range(1, 11)
EVENT_MINUTES = range(1, 241)  # for a round
EVENTS_PER_HOUR = 20
