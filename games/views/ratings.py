"""The ratings board."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from msgspec import Struct

from games.selectors.paging import PageNumber
from games.selectors.ratings import ratings_page, standing_of
from games.views.routes import page, query_of
from games.views.visitors import player_of


class Wanted(Struct):
    page: PageNumber = 1


@page
def board(request: HttpRequest) -> HttpResponse:
    number = query_of(request, Wanted).page
    rows, has_next = ratings_page(number)
    player = player_of(request)
    you = standing_of(player) if player else None
    context = {"rows": rows, "page": number, "has_next": has_next, "you": you}
    return render(request, "ratings.html", context)
