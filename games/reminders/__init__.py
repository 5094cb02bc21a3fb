"""Telling a player who is away from the table that the game waits for them."""
