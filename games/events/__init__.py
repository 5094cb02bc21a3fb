"""Events for up to 200 players. Each round is a contest."""
