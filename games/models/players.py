"""People: the account, the player who owns games, and the browser session that acts for them."""

from hashlib import sha256
from typing import Any, ClassVar, Final, Self
from urllib.parse import quote

from django.contrib.auth import models as auth
from django.contrib.sessions.base_session import AbstractBaseSession
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from games import names

NAME_TAKEN: Final = "That name is taken."


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """The account with this name, however it is spelt."""
        # PostgreSQL raises on a NUL in a query.
        return self.none() if "\0" in name else self.filter(name_key=names.key_of(name))

    def signing_in_as(self, name: str) -> models.QuerySet["User"]:
        """A name that staff have replaced still signs its owner in, who may know no other."""
        if "\0" in name:
            return self.none()
        former = FormerName.objects.filter(key=names.key_of(name)).values("user")
        return self.named(name) | self.filter(pk=models.Subquery(former))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.signing_in_as(username or "").get()

    def check_name_is_free(self, name: str, *, but_for: int | None = None) -> None:
        others = self.exclude(pk=but_for) if but_for else self.all()
        if (others & self.signing_in_as(name)).exists():
            raise ValidationError(NAME_TAKEN, "unique")
        if others.filter(name_skeleton__in=names.skeletons_near(name)).exists():
            raise ValidationError(f"{NAME_TAKEN} Another player has one that looks the same.")

    def create_superuser(self, username: str, *args: Any, **kwargs: Any) -> "User":
        self.check_name_is_free(username)  # The command calls no `clean`.
        return super().create_superuser(username, *args, **kwargs)


class User(auth.AbstractUser):
    """An account."""

    # The column is wider than a name, which may be typed with its accents as separate characters.
    username = models.CharField(
        "name",
        max_length=150,
        unique=True,
        validators=[names.validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = models.TextField(unique=True, editable=False)
    #: Not unique: look-alikes that signed up before they were refused keep their names.
    name_skeleton = models.TextField(db_index=True, editable=False)
    #: Only those that were ever chosen. Null before the first.
    settings = models.JSONField(null=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username = names.tidy(self.username)
        self.name_key = names.key_of(self.username)
        self.name_skeleton = names.skeleton_of(self.username)
        super().save(*args, **kwargs)
        if not kwargs.get("update_fields"):  # The player goes by the name of the account.
            Player.objects.filter(user=self).update(name=self.username)

    @property
    def tag(self) -> str:
        """Marks what waits in a browser for this account. A name can change, or change hands."""
        # With the date, since a restored backup gives out later numbers again.
        return sha256(f"{self.pk} {int(self.date_joined.timestamp())}".encode()).hexdigest()[:16]

    @property
    def has_tokens(self) -> bool:
        return Session.objects.filter(player__user=self, token__isnull=False).exists()

    @property
    def has_its_old_password(self) -> bool:
        """During a save. The hash may differ all the same: a sign-in replaces one that is weak."""
        return self._password is None and self.has_usable_password()  # type: ignore[attr-defined]

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return names.tidy(username) if isinstance(username, str) else username

    def clean(self) -> None:
        super().clean()
        if not User.objects.named(self.username).filter(pk=self.pk).exists():
            User.objects.check_name_is_free(self.username, but_for=self.pk)


class FormerName(models.Model):
    """A name that staff took from an account. Nobody else can have it."""

    key = models.TextField(primary_key=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="former_names")

    def __str__(self) -> str:
        return self.key


def off_boards(path: str = "") -> models.Q:
    """`Player.is_off_boards` in SQL. The path leads to the player, as in "player__"."""
    return models.Q((f"{path}is_banned", True)) | models.Q((f"{path}is_bot_account", True))


class PlayerQuerySet(models.QuerySet["Player"]):
    def locked(self) -> Self:
        """Their other tabs wait, and so do signing in and deleting. New games need not."""
        return self.select_for_update(no_key=True)


class Player(models.Model):
    """Whoever owns games. A guest is a player without a user, so signing up copies nothing."""

    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True, related_name="player")
    name = models.CharField(max_length=40)
    is_private = models.BooleanField(default=False, help_text="Hides the profile and live games.")
    is_banned = models.BooleanField(default=False, help_text="Removed from all leaderboards.")
    #: One of the site's own racers and pace-setters, which have no account.
    is_bot = models.BooleanField("site’s bot", default=False)
    #: Someone else's program, by its owner's word. The site never plays for it.
    is_bot_account = models.BooleanField("bot account", default=False, db_default=False)
    seen_on = models.DateField(default=timezone.localdate)

    objects = PlayerQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["id"], condition=off_boards(), name="players_off_boards")]

    def __str__(self) -> str:
        return self.label

    def get_absolute_url(self) -> str:
        return f"/players/{quote(self.name, safe='')}/"

    @property
    def is_guest(self) -> bool:
        return self.user_id is None

    @property
    def is_off_boards(self) -> bool:
        return self.is_banned or self.is_bot_account

    @property
    def is_marked_as_bot(self) -> bool:
        """Of either kind."""
        return self.is_bot or self.is_bot_account

    @property
    def label(self) -> str:
        """The name for plain text. Those of the site's own bots say what they are."""
        return names.marked(self.name, is_bot=self.is_bot_account)

    @property
    def has_public_profile(self) -> bool:
        return not self.is_guest and not self.is_private


class Session(AbstractBaseSession):
    """Names its player in a column, so that the right to move can be checked with each move."""

    # No constraint: a guest is merged away while their session is still being saved.
    player = models.ForeignKey(
        Player, models.DO_NOTHING, null=True, db_constraint=False, related_name="sessions"
    )
