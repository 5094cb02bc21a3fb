"""The status page, at the head of the admin."""
