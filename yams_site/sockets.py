"""The websocket routes."""

from channels.routing import URLRouter

sockets = URLRouter([])
