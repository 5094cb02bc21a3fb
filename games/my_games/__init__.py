"""A user's list of games, and what they are told there."""
