"""Coming to play: the one form that starts any game, and the games to go back to."""
