"""The lessons. Their pages are the same for everyone, and progress has routes of its own."""

from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from msgspec import to_builtins

from games.course import FIRST_GAME_SEED, HABITS, LESSONS, RULES
from games.models.players import Player
from games.models.variants import Variant
from games.protocol.lessons import Finished, LessonProgress, chart
from games.protocol.themes import TOPICS
from games.protocol.variants import PUBLIC_RULES
from games.refusal import Refusal
from games.selectors.lessons import has_won_first_game, lessons_finished
from games.services import lessons
from games.views.routes import json_route, page
from games.views.visitors import account_tag, player_of, player_or_new_guest

#: With these, a browser that is offline deals the first game itself.
_MINI: Final = {"mini_rules": to_builtins(PUBLIC_RULES[Variant.MINI])}


@page
def course_page(request: HttpRequest) -> HttpResponse:
    context = {"rules": RULES, "habits": HABITS, "first_game": FIRST_GAME_SEED}
    return render(request, "learn.html", context | _MINI)


@page
def lesson_page(request: HttpRequest, lesson: str) -> HttpResponse:
    if lesson not in LESSONS:
        raise Refusal("not_found", "There is no such lesson.")
    course, shown = list(LESSONS.values()), LESSONS[lesson]
    number = course.index(shown) + 1
    context = {
        "lesson": shown,
        "number": number,
        "exercises": to_builtins(list(map(chart, shown.exercises))),
        "first_game": FIRST_GAME_SEED if shown is RULES[-1] else None,
        "topic": TOPICS.get(lesson) if shown in HABITS else None,
        "following": course[number] if number < len(course) else None,
    }
    return render(request, "lesson.html", context | _MINI)


@json_route("GET")
def progress(request: HttpRequest) -> LessonProgress:
    """Get the asker's progress in the lessons."""
    return _progress_of(player_of(request), account_tag(request))


@json_route("POST", refuses=["not_yours", "stale"])
def finish(request: HttpRequest, body: Finished) -> LessonProgress:
    """Record finished lessons.

    A guest's lessons go to whoever they have become. An account's go to that account alone.
    """
    if not set(body.lessons) <= LESSONS.keys():
        raise Refusal("malformed", f"The `lessons` are {', '.join(LESSONS)}.")
    if body.player not in ("", account_tag(request)):
        raise Refusal("not_yours", "These lessons are those of an account that is not signed in.")
    player = player_or_new_guest(request)
    lessons.finish(player=player, lessons=body.lessons)
    return _progress_of(player, account_tag(request))


def _progress_of(player: Player | None, tag: str) -> LessonProgress:
    if player is None:
        return LessonProgress("", [], won_first_game=False)
    return LessonProgress(tag, lessons_finished(player), has_won_first_game(player))
