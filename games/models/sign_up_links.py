"""Invitations to make an account, on a site that is for a family or a club."""

from datetime import date, timedelta
from typing import Final

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string

from games.models.races import CODE_ALPHABET

_CODE_LENGTH: Final = 16  # 69 bits
_MOST_USES: Final = 10_000


def new_link_code() -> str:
    return get_random_string(_CODE_LENGTH, CODE_ALPHABET)


def in_two_weeks() -> date:
    return timezone.localdate() + timedelta(weeks=2)


class SignUpLink(models.Model):
    """It counts who came by it, and keeps no names."""

    code = models.CharField(max_length=16, unique=True, default=new_link_code, editable=False)
    note = models.CharField(max_length=80, help_text="Whom it is for. Only staff see this.")
    uses = models.PositiveIntegerField(
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(_MOST_USES)],
        help_text="How many accounts can be made with it.",
    )
    used = models.PositiveIntegerField(default=0, editable=False)
    last_day = models.DateField(
        null=True,
        blank=True,
        default=in_two_weeks,
        help_text="It works until that day ends, in UTC. With no day, it never expires.",
    )
    is_revoked = models.BooleanField(
        "revoked", default=False, help_text="Stops it for good. Accounts made with it stay."
    )

    class Meta:
        verbose_name = "invitation"

    def __str__(self) -> str:
        return f"No. {self.pk}"  # Not the note, which the admin's log would keep for ever.

    def get_absolute_url(self) -> str:
        return f"/join/{self.code}/"

    @property
    def ending(self) -> str | None:
        """Why it no longer works, if it does not."""
        if self.is_revoked:
            return "revoked"
        if self.used >= self.uses:
            return "used up"
        return "expired" if self.last_day and self.last_day < timezone.localdate() else None
