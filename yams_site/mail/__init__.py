"""The two ways in which mail leaves: through a server, or into a folder."""
