"""Websockets: the bus between processes, the rooms within one, and the consumers."""
