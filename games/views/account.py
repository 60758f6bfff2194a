"""`/account/`: privacy, settings, downloads, and the way out."""

from allauth.account.forms import ReauthenticateForm
from allauth.account.models import EmailAddress
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST
from msgspec import convert

from games.models.players import User
from games.protocol.settings import Settings, SettingsChange
from games.refusal import Refusal
from games.services import accounts, erasure
from games.views.routes import json_route, page
from games.views.visitors import player_of


@page
def overview(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if player is None:
        return redirect("/accounts/login/?next=/account/")
    emails = EmailAddress.objects.filter(user=player.user_id).order_by("-verified")
    return render(request, "account/overview.html", {"player": player, "email": emails.first()})


@require_POST
def privacy(request: HttpRequest) -> HttpResponse:
    if player := player_of(request):
        is_private = "is_private" in request.POST
        accounts.set_privacy(player=player, is_private=is_private)
        what = "live games" if player.is_guest else "profile and live games"
        messages.success(request, f"Your {what} are {'hidden' if is_private else 'public'}.")
    return redirect("account")


@json_route("POST", refuses=["not_yours"])
def settings(request: HttpRequest, body: SettingsChange) -> Settings:
    """Change the account's settings.

    It changes those that the body names, and answers with all that the account has chosen.
    """
    user = request.user
    if not isinstance(user, User) or body.player not in (None, user.username):
        raise Refusal("not_yours", "Sign in to the account whose settings these are.")
    if not body.choices:
        return convert(user.settings or {}, Settings)
    return convert(accounts.change_settings(user=user, choices=body.choices), Settings)


@sensitive_post_parameters()
@never_cache
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=user)
    if not form.is_valid():
        return render(request, "account/delete.html", {"form": form})
    auth.logout(request)
    if erasure.begin_deleting(user=user):
        messages.success(request, "Your account and your games have been deleted.")
    else:
        messages.success(request, "Your account has been deleted. Your games are being erased now.")
    return redirect("home")
