from django.db import models


class Race(models.Model):
    """Several games on one deal."""

    code = models.CharField(primary_key=True, max_length=12)

    def __str__(self) -> str:
        return self.code
