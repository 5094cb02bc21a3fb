from django.db import models


class PeriodicJob(models.Model):
    """When a periodic command last began, in whichever process."""

    command = models.CharField(max_length=40, primary_key=True)
    started_at = models.DateTimeField()
