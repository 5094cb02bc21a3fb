"""The same dice for everyone: one contest, and its uses."""
