"""Websockets: the consumers, their rooms, and the heartbeat."""
