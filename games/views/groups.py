"""The forms that make, join and change groups."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.limits import GROUP_CHANGES, NEW_GAMES
from games.live.waiting import NotYet
from games.models.challenges import Challenge
from games.models.players import Player
from games.models.races import Race
from games.names import isolated, tidy_group_name, validate_group_name
from games.refusal import Refusal
from games.selectors.groups import get_group
from games.services import groups
from games.views.group_pages import index_page, members_page
from games.views.routes import View, refusal_response
from games.views.visitors import player_of


def _form(view: Callable[..., HttpResponse]) -> View:
    """A POST by an account. A refusal is told on the group's page, or else on the list."""

    @require_POST
    @wraps(view)
    def route(request: HttpRequest, **where: str) -> HttpResponse:
        player = player_of(request)
        try:
            if player is None or player.is_guest:
                raise Refusal("not_yours", "Groups are for accounts. Sign up or sign in first.")
            GROUP_CHANGES.spend(player.pk)
            return view(request, player, **where)
        except NotYet as waiting:  # Only this answer has the request run again.
            return refusal_response(waiting)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return _back(where.get("code", ""), player)

    return route


def _back(code: str, player: Player | None) -> HttpResponse:
    try:
        return redirect(get_group(code, player))
    except Refusal:
        return redirect("groups")


def _name_in(request: HttpRequest) -> tuple[str, str]:
    """The name that was typed, and what is wrong with it."""
    name = tidy_group_name(request.POST.get("name", ""))
    try:
        validate_group_name(name)
    except ValidationError as error:
        return name, error.messages[0]
    return name, ""


@_form
def create(request: HttpRequest, player: Player) -> HttpResponse:
    name, problem = _name_in(request)
    if problem:
        return index_page(request, status=400, typed=name, problem=problem)
    return redirect(groups.create(player=player, name=name))


@_form
def join(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    group = groups.join(code=code, player=player)
    messages.success(request, f"You have joined “{isolated(group.name)}”.")
    return redirect(group)


@_form
def leave(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    groups.leave(code=code, player=player)
    messages.success(request, "You have left the group.")
    return redirect("groups")


@_form
def rename(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    name, problem = _name_in(request)
    if problem:
        return members_page(request, code, status=400, typed=name, problem=problem)
    groups.rename(code=code, owner=player, name=name)
    messages.success(request, "The group has its new name.")
    return redirect("group_members", code)


@_form
def remove(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    ticked = [int(id) for id in request.POST.getlist("member") if id.isdecimal() and len(id) < 19]
    if removed := groups.remove(code=code, owner=player, player_ids=ticked):
        messages.success(request, f"Removed from the group: {removed}.")
    else:
        messages.error(request, "Tick the members to remove first.")
    return redirect("group_members", code)


@_form
def renew_link(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    group = groups.renew_link(code=code, owner=player)
    messages.success(request, "The group has a new link. The old one lets nobody in.")
    return redirect("group_members", group.code)


@_form
def race(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    NEW_GAMES.spend(player.pk)
    return _announced(request, groups.start_race(code=code, player=player))


@_form
def challenge(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    NEW_GAMES.spend(player.pk)
    return _announced(request, groups.start_challenge(code=code, player=player))


def _announced(request: HttpRequest, started: Race | Challenge) -> HttpResponse:
    messages.success(request, "The group’s members have this in their inboxes.")
    return redirect(started)
