from django.db import models


class Pulse(models.Model):
    """One row: when a server last watched the clocks. A gap since then is an outage."""

    at = models.DateTimeField()
