"""An account's pages for programs: its tokens, and declaring itself a bot."""

from allauth.account.forms import ReauthenticateForm
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from games.limits import NEW_TOKENS
from games.models.players import Player
from games.models.tokens import LONGEST_NAME, TOKENS_AN_ACCOUNT, Token
from games.names import tidy_group_name
from games.refusal import Refusal
from games.services import accounts, tokens


class _TokenForm(forms.Form):
    name = forms.CharField(
        max_length=LONGEST_NAME,
        error_messages={
            "required": "Give the token a name.",
            "max_length": f"A token’s name has {LONGEST_NAME} characters at most.",
        },
    )


@never_cache
@login_required
def tokens_page(request: HttpRequest) -> HttpResponse:
    """A new token is in the answer to its POST, since a redirect would have to store it."""
    player, secret = _account(request), None
    form = _TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            NEW_TOKENS.spend(player.pk)
            secret = tokens.make(player=player, name=tidy_group_name(form.cleaned_data["name"]))
            form = _TokenForm()
        except Refusal as refusal:
            form.add_error("name", refusal.message)
    context = {"player": player, "form": form, "secret": secret, "most": TOKENS_AN_ACCOUNT}
    return render(request, "account/tokens.html", context | {"tokens": Token.objects.of(player)})


@login_required
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    """Someone who had to sign in first comes back by a GET, and is shown the list."""
    if request.method == "POST":
        tokens.revoke(Token.objects.of(_account(request)).filter(pk=token_id))
        messages.success(request, "The token is revoked.")
    return redirect("tokens")


@sensitive_post_parameters()
@never_cache
@login_required
def become_bot(request: HttpRequest) -> HttpResponse:
    player = _account(request)
    if player.is_bot_account:
        return redirect("tokens")
    form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=player.user)
    if not form.is_valid():
        return render(request, "account/bot.html", {"form": form})
    accounts.declare_bot(player=player)
    messages.success(request, "This is now a bot account.")
    return redirect("tokens")


def _account(request: HttpRequest) -> Player:
    return Player.objects.get(user=request.user.pk)
