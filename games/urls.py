"""Every page and JSON route. The sockets' are in `consumers/routing.py`."""

from django.urls import include, path
from django.views.generic import TemplateView

from games.views import (
    account,
    analysis,
    daily,
    downloads,
    fairness,
    ghosts,
    health,
    history,
    leaderboards,
    mail,
    play,
    puzzles,
    race_pages,
    races,
    ratings,
    reviews,
    signing_in,
)

_pages = [
    path("", play.home, name="home"),
    path("games/<slug:game_id>/", play.game_page, name="game"),
    path("games/<slug:game_id>/review/", reviews.review_page, name="review"),
    path("games/<slug:game_id>/fairness/", fairness.fairness_page, name="fairness"),
    path("fairness/", fairness.fairness_page, name="fairness"),
    path("analysis/", analysis.analysis_page, name="analysis"),
    path("puzzles/", puzzles.puzzles_page, name="puzzles"),
    path("puzzles/daily/", puzzles.puzzles_page, {"mode": "daily"}, name="daily_puzzle"),
    path("puzzles/run/", puzzles.puzzles_page, {"mode": "run"}, name="puzzle_run"),
    path("puzzles/mistakes/", puzzles.puzzles_page, {"mode": "mistakes"}, name="mistakes"),
    path("ghosts/<slug:ghost_id>/", ghosts.race, name="ghost"),
    path("ghosts/<slug:ghost_id>/<slug:game_id>/", ghosts.race, name="ghost"),
    path("daily/", daily.daily_page, name="daily"),
    path("daily/<str:day>/", daily.daily_page, name="daily"),
    path("races/", race_pages.index, name="races"),
    path("races/lists/", race_pages.lists),
    path("races/<str:code>/", race_pages.race_page, name="race"),
    path("leaderboard/", leaderboards.classic_page, name="leaderboard"),
    path("leaderboard/ratings/", ratings.board, name="ratings"),
    path("history/", history.own, name="history"),
    path("players/<path:name>/", history.profile, name="profile"),
    path("rules/", TemplateView.as_view(template_name="rules.html"), name="rules"),
]

_accounts = [
    path("account/", account.overview, name="account"),
    path("account/privacy/", account.privacy, name="privacy"),
    path("account/delete/", account.delete, name="delete_account"),
    path("account/games.json", downloads.download, {"suffix": "json"}, name="download_json"),
    path("account/games.csv", downloads.download, {"suffix": "csv"}, name="download_csv"),
    path("accounts/signup/", signing_in.SignupView.as_view()),
    path("accounts/password/reset/", mail.ResetView.as_view()),
    path("accounts/password/reset/done/", mail.ResetDoneView.as_view()),
    path("accounts/", include("allauth.urls")),
]

_api = [
    path("api/games", play.create),
    path("api/games/in-hand", play.in_hand),
    path("api/games/<slug:game_id>", play.state),
    path("api/games/<slug:game_id>/replay", play.replay),
    path("api/games/<slug:game_id>/summary", play.summary),
    path("api/games/<slug:game_id>/review", reviews.review),
    path("api/games/<slug:game_id>/moments", reviews.moments),
    path("api/analysis", analysis.marks),
    path("api/puzzles/next", puzzles.next_puzzle),
    path("api/puzzles/<slug:puzzle_id>/attempts", puzzles.attempt),
    path("api/ghosts/<slug:ghost_id>/<slug:game_id>", ghosts.result),
    path("api/history", history.rows),
    path("api/habits", history.habits),
    path("api/leaderboard", leaderboards.classic_rows),
    path("api/daily/<str:day>/leaderboard", leaderboards.daily_rows),
    path("api/races", races.create),
    path("api/races/quick", races.quick),
    path("api/races/<str:code>", races.state),
    path("api/races/<str:code>/join", races.join),
    path("api/races/<str:code>/start", races.start),
    path("api/races/<str:code>/leave", races.leave),
    path("api/races/<str:code>/settings", races.settings),
    path("api/races/<str:code>/bots", races.add_bot),
    path("api/races/<str:code>/remove", races.remove),
    path("api/races/<str:code>/rematch", races.rematch),
    path("api/settings", account.settings),
    path("healthz", health.health),
]

urlpatterns = [*_pages, *_accounts, *_api]
