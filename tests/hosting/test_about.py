"""The About page against what the site really stores."""

from datetime import timedelta

import pytest
from allauth.core.internal.ratelimit import parse_rates
from django.apps import apps
from django.conf import settings
from limits import parse

from games import limits
from games.models.players import Player, User

#: Every model has a line here: the page's words for it, or None if it tells of nobody.
WORDS = {
    "Action": "each move and its time",
    "Best": "best results",
    "Block": "whom you have blocked",
    "Challenge": "challenges",
    "Chase": "inbox",
    "ClosedLobby": None,
    "ContentType": None,
    "Contest": "challenges and cups",
    "CupRating": "ratings",
    "CupRatingChange": "ratings",
    "Deal": "any deal name that you typed",
    "Debrief": "reviews",
    "EmailAddress": "Your email address",
    "EmailConfirmation": "Your email address",
    "Encounter": "your puzzles",
    "Entrant": "your races",
    "Erasure": "your games follow",
    "FinishedLesson": "finished lessons",
    "FormerName": "any name that they replaced",
    "Game": "Every game",
    "Group": "each group",
    "Invitation": "challenges",
    "KeptIdeas": "hints",
    "KeptPlan": "hints",
    "LogEntry": "a note of what they changed",
    "Membership": "each group that you are or were in",
    "Mistake": "the mistakes that you practise",
    "News": "inbox",
    "Pace": None,
    "Permission": None,
    "Player": "your name",
    "Process": None,
    "Puzzle": None,
    "Puzzler": "your puzzles",
    "Race": "your races",
    "Rating": "ratings",
    "RatingChange": "ratings",
    "Removal": "any lobby that you were removed from",
    "ReviewPart": "reviews",
    "Session": "A browser remembers you",
    "SignUpLink": "whom each invitation is for",
    "Socket": "Which game or race you have open",
    "Token": "each token that you make",
    "User": "With an account",
}


@pytest.fixture
def about(client, settings):
    settings.SIGN_UP_BY_INVITATION = True
    return client.get("/about/").text


def test_it_accounts_for_every_model(about):
    assert {model.__name__ for model in apps.get_models()} == set(WORDS)
    assert [words for words in WORDS.values() if words and words not in about] == []


def test_no_model_that_is_left_out_points_at_a_person():
    for model in apps.get_models():
        if WORDS[model.__name__] is None:
            assert not {Player, User} & {field.related_model for field in model._meta.fields}


def test_its_periods_follow_the_code(client, settings, monkeypatch):
    settings.SESSION_COOKIE_AGE = 11 * 24 * 3600
    monkeypatch.setattr("games.views.about.NEWS_KEPT_FOR", timedelta(days=12))
    monkeypatch.setattr("games.views.about.GUESTS_KEPT_FOR", timedelta(days=13))
    text = client.get("/about/").text
    assert "11 days after your last visit" in text
    assert "inbox items after 12 days" in text
    assert "after 13 days away" in text


def test_no_limit_counts_an_address_for_longer_than_it_says(about):
    own = [each for each in vars(limits).values() if isinstance(each, limits.RateLimit)]
    of_allauth = parse_rates(",".join(filter(None, settings.ACCOUNT_RATE_LIMITS.values())))
    seconds = [parse(each.rate).get_expiry() for each in own] + [r.duration for r in of_allauth]
    assert f"for up to {max(seconds) // 60:.0f} minutes" in about
