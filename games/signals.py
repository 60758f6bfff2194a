"""Accounts also change in allauth, in the admin and in commands. Only signals tell of all."""

from typing import Any, Final

from allauth.account.signals import password_reset
from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.http import HttpRequest

from games.models.players import Player, User
from games.selectors.dailies import dailies_set_aside
from games.services import accounts
from games.sessions import PLAYER_KEY
from games.views.visitors import remember

_SET_ASIDE: Final = (
    "You were dealt the same daily as a guest and on this account, and only the account’s "
    "counts. The other is kept in your history."
)
_MADE_PRIVATE: Final = "You played in private as a guest, so your account is private too."


@receiver(user_logged_in)
def _signed_in(request: HttpRequest, user: User, **kwargs: Any) -> None:
    before = Player.objects.filter(user=user).first()
    set_aside = dailies_set_aside(before).count() if before else 0
    player = accounts.sign_in(user=user, guest_id=request.session.get(PLAYER_KEY))
    remember(request, player)
    if dailies_set_aside(player).count() > set_aside:
        messages.warning(request, _SET_ASIDE, fail_silently=True)
    if before and player.is_private and not before.is_private:
        messages.info(request, _MADE_PRIVATE, fail_silently=True)


@receiver(password_reset)
def _forgive_failures(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """allauth forgives those of the email address, but here people sign in by name."""
    for key in user.name_key, *user.former_names.values_list("key", flat=True):
        ratelimit.clear(request, action="login_failed", key=key)


@receiver(pre_save, sender=User)
def _lock_out(instance: User, **kwargs: Any) -> None:
    """Django ends such sessions at their next request, but an open socket makes none."""
    stored = User.objects.filter(pk=instance.pk).values_list("password", flat=True).first()
    if stored is not None and (stored != instance.password or not instance.is_active):
        is_rehashed = kwargs["update_fields"] == {"password"} and instance.has_its_old_password
        accounts.end_sessions(user=instance, keeps_tokens=is_rehashed and instance.is_active)
