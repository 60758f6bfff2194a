from django.urls import path

from games.views import ghosts, ratings

urlpatterns = [
    path("leaderboard/ratings/", ratings.board, name="ratings"),
    path("ghosts/<slug:ghost_id>/", ghosts.race, name="ghost"),
    path("ghosts/<slug:ghost_id>/<slug:game_id>/", ghosts.race, name="ghost"),
    path("api/ghosts/<slug:ghost_id>/<slug:game_id>", ghosts.result),
]
